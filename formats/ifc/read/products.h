#ifndef LINTEL_FORMATS_IFC_READ_PRODUCTS_H_
#define LINTEL_FORMATS_IFC_READ_PRODUCTS_H_

#include "absl/status/statusor.h"
#include "formats/ifc/read/product.h"
#include "formats/ifc/read/relations.h"

namespace lintel::ifc {

// Reads every product of a file, on the caller's TBB arena. A fault in one of
// them is kept with it. Fails if the thread's Work is stopped, or if the shapes
// together are past the limits.
absl::StatusOr<Contents> ReadProducts(const StepFile& file,
                                      const Relations& relations,
                                      const Units& units);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_READ_PRODUCTS_H_
