#ifndef LINTEL_CLIENTS_CLI_HEAP_H_
#define LINTEL_CLIENTS_CLI_HEAP_H_

namespace lintel::cli {

// For a command that allocates much and then ends. From now on the heaps of
// this thread, and of the workers that join its TBB arena, use huge pages if
// the system offers them, and keep what is freed. Faulting in small pages would
// otherwise take a quarter of a build's time.
void TuneHeapForOneBuild();

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_HEAP_H_
