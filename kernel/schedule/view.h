#ifndef LINTEL_KERNEL_SCHEDULE_VIEW_H_
#define LINTEL_KERNEL_SCHEDULE_VIEW_H_

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <tuple>
#include <vector>

#include "kernel/scene/derived.h"
#include "kernel/scene/scene.h"

namespace lintel {

// A range over the nodes that have all of the components `Ts`, in order of id:
//
//   for (const auto& [id, wall, axis] : view.WhereEnabled()) ...
//
// A disabled node keeps its authored components, and has no derived ones. A
// view is valid until the scene next changes.
template <Component... Ts>
class View {
 public:
  class Iterator {
   public:
    Iterator(const View& view, size_t index) : view_(&view), index_(index) {}
    std::tuple<std::string_view, const Ts&...> operator*() const {
      const Handle node = view_->nodes_[index_];
      return {view_->scene_->id(node), *view_->template Get<Ts>(node)...};
    }
    void operator++() { ++index_; }
    friend bool operator==(Iterator, Iterator) = default;

   private:
    const View* view_;
    size_t index_;
  };

  View(const Scene& scene, const DerivedStore& derived)
      : scene_(&scene), derived_(&derived) {
    for (size_t kind = 1; kind < scene.schema().kind_count(); ++kind) {
      if (((Derived<Ts> && !derived.Find(IdOf<Ts>(), kind)) || ...)) continue;
      for (const Handle node : scene.NodesOfKind(kind)) {
        if (((Get<Ts>(node) != nullptr) && ...)) nodes_.push_back(node);
      }
    }
    std::ranges::sort(nodes_, {}, [&](Handle node) -> std::string_view {
      return scene.id(node);
    });
  }

  // Returns this view without the nodes that are disabled, or under one that
  // is.
  View WhereEnabled() const {
    View enabled = *this;
    std::erase_if(enabled.nodes_,
                  [this](Handle node) { return !scene_->active(node); });
    return enabled;
  }

  Iterator begin() const { return {*this, 0}; }
  Iterator end() const { return {*this, size()}; }
  size_t size() const { return nodes_.size(); }

 private:
  template <Component T>
  const T* Get(Handle node) const {
    return ComponentOf<T>(*scene_, *derived_, node);
  }

  const Scene* scene_;
  const DerivedStore* derived_;
  std::vector<Handle> nodes_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_VIEW_H_
