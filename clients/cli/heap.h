#ifndef LINTEL_CLIENTS_CLI_HEAP_H_
#define LINTEL_CLIENTS_CLI_HEAP_H_

namespace lintel::cli {

// Tunes malloc for a command that allocates much memory and then exits. From
// now on, the heaps of this thread and of the workers that join its TBB arena
// use huge pages if the system offers them, and never return freed memory. Page
// faults on small pages would otherwise take a quarter of a build's time.
void TuneHeapForOneBuild();

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_HEAP_H_
