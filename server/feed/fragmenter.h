#ifndef LINTEL_SERVER_FEED_FRAGMENTER_H_
#define LINTEL_SERVER_FEED_FRAGMENTER_H_

#include <cstddef>
#include <memory>
#include <string>
#include <utility>

#include "lintel/v1/update.pb.h"
#include "server/feed/delta.h"

namespace lintel::server {

// No message that the server sends is larger.
inline constexpr size_t kMaxMessageBytes = 1 << 20;

// Encodes a delta one message at a time, so that a snapshot need never be
// held whole. It is cheap to copy, and a copy goes on from the same place.
class Fragmenter {
 public:
  explicit Fragmenter(Delta delta)
      : delta_(std::make_shared<Delta>(std::move(delta))) {}

  const v1::Cursor& cursor() const { return delta_->cursor; }

  // Returns the next message. Do not call again after the message that has
  // `last`.
  v1::SceneUpdate Next();

 private:
  // Half a message is filled with small entries, or with a piece of a large
  // one; the entry that crosses the line is small enough for the other half.
  static constexpr size_t kFillBytes = kMaxMessageBytes / 2;
  static constexpr size_t kLargeEntryBytes = kFillBytes - 4096;

  // Adds the next entry of the delta; false if there is none.
  bool AddEntry(v1::SceneUpdate& message);
  void AddMesh(const Mesh& mesh, v1::SceneUpdate& message);
  void AddNode(const Delta::Node& node, v1::SceneUpdate& message);

  // Returns where an entry of `bytes` goes: `message`, or `large_entry_` if it
  // must be sent in pieces.
  v1::SceneUpdate& PlaceFor(size_t bytes, v1::SceneUpdate& message);

  std::shared_ptr<const Delta> delta_;
  // The index of the next entry, counting through all the lists of the delta
  // but its meshes.
  size_t next_entry_ = 0;
  size_t next_mesh_ = 0;
  size_t filled_ = 0;
  v1::SceneUpdate large_entry_;
  // The serialised large entry that is being sent in pieces, or null.
  std::shared_ptr<const std::string> spill_;
  size_t spill_sent_ = 0;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_FEED_FRAGMENTER_H_
