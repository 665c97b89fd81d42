#ifndef LINTEL_ANALYSIS_DIAGNOSTICS_H_
#define LINTEL_ANALYSIS_DIAGNOSTICS_H_

#include "kernel/scene/diagnostic.h"
#include "lintel/v1/update.pb.h"

namespace lintel {

v1::Diagnostic ToWire(const Diagnostic& diagnostic);

// Appends the diagnostics in order, and skips each that does not fit in what is
// left of `bytes`. If any are left out, a last entry, "more-warnings", counts
// them.
void AppendWithin(size_t bytes, const Diagnostics& diagnostics,
                  google::protobuf::RepeatedPtrField<v1::Diagnostic>& wire);

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_DIAGNOSTICS_H_
