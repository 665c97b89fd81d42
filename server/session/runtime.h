#ifndef LINTEL_SERVER_SESSION_RUNTIME_H_
#define LINTEL_SERVER_SESSION_RUNTIME_H_

#include "kernel/scene/limit.h"
#include "kernel/schedule/engine.h"
#include "server/limits/ledger.h"
#include "server/process/metrics.h"
#include "server/session/alarms.h"
#include "server/session/build_watch.h"
#include "server/session/supervisor.h"
#include "server/session/task_pool.h"
#include "server/store/archive.h"
#include "server/store/lease.h"

namespace lintel::server {

// What all sessions share. It must outlive them.
struct Runtime {
  const Engine& engine;
  const Limits& limits;
  Ledger& ledger;
  Metrics& metrics;
  TaskPool& tasks;
  BuildWatch& builds;
  Alarms& alarms;
  Supervisor& supervisor;
  // Null if the server stores nothing.
  Archive* archive;
  // Null unless the server is one of several replicas.
  Lease* lease;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_RUNTIME_H_
