#ifndef LINTEL_KERNEL_GEOMETRY_POLYHEDRON_H_
#define LINTEL_KERNEL_GEOMETRY_POLYHEDRON_H_

#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Surface_mesh.h>

#include <optional>

#include "kernel/geometry/csg.h"

// Exact, closed triangle meshes. This header is slow to compile.

namespace lintel {

using ExactPoint = CGAL::Epeck::Point_3;
using Polyhedron = CGAL::Surface_mesh<ExactPoint>;

// Empty if the half-spaces leave no volume.
Polyhedron MakeConvex(const Convex& convex);

// The same solid with only its true corners, and triangulated in a way that
// depends on nothing but its shape. Nothing if it touches itself within a face.
//
// A boolean leaves a vertex wherever two triangulations happened to cross.
// Those differ from run to run, and their coordinates grow longer with each
// boolean.
std::optional<Polyhedron> Canonical(const Polyhedron& solid);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_POLYHEDRON_H_
