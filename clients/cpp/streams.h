#ifndef LINTEL_CLIENTS_CPP_STREAMS_H_
#define LINTEL_CLIENTS_CPP_STREAMS_H_

#include <memory>
#include <string_view>

#include "clients/cpp/client.h"
#include "clients/cpp/connection.h"

namespace lintel::client {

// These functions implement Client::Edit and Client::Watch, and client.h
// describes what they return. `mirror` must outlive the viewer.

std::unique_ptr<EditStream> OpenEditStream(
    std::shared_ptr<Connection> connection, std::string_view session);

std::unique_ptr<Viewer> OpenViewer(std::shared_ptr<Connection> connection,
                                   std::string_view session,
                                   const WatchOptions& options, Mirror& mirror);

}  // namespace lintel::client

#endif  // LINTEL_CLIENTS_CPP_STREAMS_H_
