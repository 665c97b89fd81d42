#ifndef LINTEL_SERVER_PROCESS_PRIORITY_H_
#define LINTEL_SERVER_PROCESS_PRIORITY_H_

namespace lintel::server {

// Makes the calling thread give way to others, for the rest of its life. It
// still gets about a tenth of a core that another thread wants all of.
void LowerThreadPriority();

}  // namespace lintel::server

#endif  // LINTEL_SERVER_PROCESS_PRIORITY_H_
