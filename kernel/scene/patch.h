#ifndef LINTEL_KERNEL_SCENE_PATCH_H_
#define LINTEL_KERNEL_SCENE_PATCH_H_

#include <optional>

#include "kernel/scene/validate.h"
#include "lintel/v1/edit.pb.h"
#include "lintel/v1/scene.pb.h"

namespace lintel {

// Both overloads change their last argument as edit.proto describes, without
// validating the result. They fail only if a path of the mask names no field,
// and may then have made part of the change.
std::optional<Fault> Patch(const v1::Edit::Update& update, v1::Node& node);
std::optional<Fault> Patch(const v1::Edit::Configure& configure,
                           v1::Resources& resources);

// Returns a fault if a list of `node` is longer than the update's
// `only_if_within` allows, or if a path there names no list.
std::optional<Fault> CheckListLimits(const v1::Edit::Update& update,
                                     const v1::Node& node);

// For each list that differs between `from` and `to`, adds its size in `from`
// to `only_if_within`. The update, which turns the one into the other, is then
// refused if such a list has grown.
void LimitLists(const v1::Node& from, const v1::Node& to,
                v1::Edit::Update& update);

// Both overloads return the smallest patch that turns `from` into `to`. Two
// nodes must have the same id, parent and kind.
v1::Edit::Update Diff(const v1::Node& from, const v1::Node& to);
v1::Edit::Configure Diff(const v1::Resources& from, const v1::Resources& to);

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_PATCH_H_
