#ifndef LINTEL_FORMATS_IFC_READ_HIERARCHY_H_
#define LINTEL_FORMATS_IFC_READ_HIERARCHY_H_

#include <deque>

#include "formats/ifc/read/product.h"
#include "formats/ifc/read/relations.h"

namespace lintel::ifc {

// Returns the file's products, with only their classes, roles and ids. An id is
// the GlobalId, unless that is missing or is used twice.
std::deque<Product> ListProducts(const StepFile& file,
                                 const Relations& relations);

// Joins the products to their parents, their openings and their fillings. One
// that no relation places, as in a file that is cut off, goes under the product
// that it is placed relative to.
void LinkProducts(const Relations& relations, std::deque<Product>& products);

// Returns the product's nearest ancestor with that role, or null.
const Product* AncestorOf(const Product& product, Product::Role role);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_READ_HIERARCHY_H_
