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

// Events tell what a pass did, net: a node that came and went gives none. They
// come once it has ended, in the order of these types. Their views and pointers
// hold only during the call. The top of the scene has the empty id.

// For each node of a subtree.
struct NodeRemoved {
  std::string_view id;
  std::string_view parent;
};

// Parents come before the children that were made under them.
struct NodeAdded {
  std::string_view id;
  std::string_view parent;
};

// To another parent, or among its siblings.
struct NodeMoved {
  std::string_view id;
  std::string_view old_parent;
  std::string_view parent;
};

// A node that still exists got a `T`, lost it, or has another value.
template <Component T>
struct Changed {
  std::string_view id;
  // Null if it has none now.
  const T* value;
};

// Unsubscribes when it is destroyed or assigned to, which a handler may do. It
// may outlive its world.
class [[nodiscard]] Subscription {
 public:
  Subscription() = default;
  Subscription(Subscription&&) = default;
  Subscription& operator=(Subscription&&) = default;

 private:
  friend class Events;
  std::shared_ptr<void> token_;
};

// The subscribers to one world. Not thread-safe.
class Events {
 public:
  // Both must outlive this.
  Events(const Scene& scene, const DerivedStore& derived)
      : scene_(scene), derived_(derived) {}

  // One that is made by a handler starts with the next pass.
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

  // Call it after each pass, before the scene's changes are cleared.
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

  // In order of id.
  std::vector<Handle> NodesChangedIn(ComponentId component) const;
  void Add(Subscriber subscriber);

  const Scene& scene_;
  const DerivedStore& derived_;
  // By stage.
  std::vector<std::shared_ptr<const Subscriber>> subscribers_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_EVENTS_H_
