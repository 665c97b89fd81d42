#ifndef LINTEL_SYSTEMS_ANNOTATION_ANNOTATION_H_
#define LINTEL_SYSTEMS_ANNOTATION_ANNOTATION_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for grid lines, dimensions, measurements and guides.
Plugin AnnotationPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ANNOTATION_ANNOTATION_H_
