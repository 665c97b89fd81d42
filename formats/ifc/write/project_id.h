#ifndef LINTEL_FORMATS_IFC_WRITE_PROJECT_ID_H_
#define LINTEL_FORMATS_IFC_WRITE_PROJECT_ID_H_

#include <string>

#include "analysis/model.h"

namespace lintel {

// Returns the project id of a scene that states none, as a GlobalId. It comes
// from the first node whose id looks random, as the Pascal Editor's do, and so
// outlasts edits. With no such node, it comes from the content of all the
// nodes, other than what parameters decide. The model needs only its authored
// state.
std::string ProjectIdOf(const Model& model);

// True if the scene has nothing but sites, buildings and levels, so that its
// content does not tell it from others.
bool IsBlank(const Model& model);

}  // namespace lintel

#endif  // LINTEL_FORMATS_IFC_WRITE_PROJECT_ID_H_
