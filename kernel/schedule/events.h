#ifndef LINTEL_KERNEL_SCHEDULE_EVENTS_H_
#define LINTEL_KERNEL_SCHEDULE_EVENTS_H_

#include <functional>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "kernel/scene/derived.h"
#include "kernel/scene/scene.h"

namespace lintel {

// Events report the net result of a pass: a node that was added and removed in
// it gives none. They are delivered after the pass, in the order of the types
// below. Their views and pointers are valid only during the handler's call. The
// top of the scene has the empty id.

// Sent for each node of a removed subtree.
struct NodeRemoved {
  std::string_view id;
  std::string_view parent;
};

// Sent for each new node. A parent comes before the children made under it.
struct NodeAdded {
  std::string_view id;
  std::string_view parent;
};

// Sent when a node moves to another parent, or among its siblings.
struct NodeMoved {
  std::string_view id;
  std::string_view old_parent;
  std::string_view parent;
};

// Sent when a node that still exists gains a `T`, loses it, or has a new value.
template <Component T>
struct Changed {
  std::string_view id;
  // The new value, or null if the node has none now.
  const T* value;
};

// Keeps a handler subscribed until it is destroyed or assigned to, which a
// handler may do. A subscription may outlive its world.
class [[nodiscard]] Subscription {
 public:
  Subscription() = default;
  Subscription(Subscription&&) = default;
  Subscription& operator=(Subscription&&) = default;

 private:
  friend class Events;
  std::shared_ptr<void> token_;
};

// Delivers the events of one world to its subscribers. Not thread-safe.
class Events {
 public:
  // `scene` and `derived` must outlive this object.
  Events(const Scene& scene, const DerivedStore& derived)
      : scene_(scene), derived_(derived) {}

  // Calls `handler` for each `Event`. A subscription that a handler makes
  // starts with the next pass.
  template <typename Event>
  Subscription Subscribe(std::function<void(const Event&)> handler) {
    Subscription subscription;
    subscription.token_ = std::make_shared<bool>();
    const std::weak_ptr<void> token = subscription.token_;
    const auto call = [token,
                       handler = std::move(handler)](const Event& event) {
      if (!token.expired()) handler(event);
    };
    Add({token, StageOf(Tag<Event>{}),
         [this, call] { ForEach(Tag<Event>{}, call); }});
    return subscription;
  }

  // Calls the handlers. Call this after each pass, before the scene's changes
  // are cleared.
  void Deliver();

 private:
  template <typename Event>
  using Tag = std::type_identity<Event>;
  template <typename Event>
  using Visit = absl::FunctionRef<void(const Event&)>;

  struct Subscriber {
    std::weak_ptr<void> token;
    int stage;
    std::function<void()> deliver;
  };

  static int StageOf(Tag<NodeRemoved>) { return 0; }
  static int StageOf(Tag<NodeAdded>) { return 1; }
  static int StageOf(Tag<NodeMoved>) { return 2; }
  template <Component T>
  static int StageOf(Tag<Changed<T>>) {
    return 3;
  }

  void ForEach(Tag<NodeRemoved>, Visit<NodeRemoved> visit) const;
  void ForEach(Tag<NodeAdded>, Visit<NodeAdded> visit) const;
  void ForEach(Tag<NodeMoved>, Visit<NodeMoved> visit) const;
  template <Component T, typename Call>
  void ForEach(Tag<Changed<T>>, const Call& visit) const {
    for (const Handle node : NodesChangedIn(IdOf<T>())) {
      visit({scene_.id(node), ComponentOf<T>(scene_, derived_, node)});
    }
  }

  // Returns the existing nodes whose `component` changed, in order of id.
  std::vector<Handle> NodesChangedIn(ComponentId component) const;
  void Add(Subscriber subscriber);

  const Scene& scene_;
  const DerivedStore& derived_;
  // The subscribers, sorted by stage.
  std::vector<std::shared_ptr<const Subscriber>> subscribers_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_EVENTS_H_
