#ifndef LINTEL_KERNEL_SCHEDULE_PLUGIN_H_
#define LINTEL_KERNEL_SCHEDULE_PLUGIN_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kernel/scene/schema.h"
#include "kernel/schedule/system.h"

namespace lintel {

// Describes a kind to analyses, plans and exports. The kernel only stores it;
// systems/common/traits.h defines it.
struct Traits;

// The built-in material of a slot. The strings must outlive the engine.
struct SlotDefault {
  std::string_view slot;
  std::string_view color;
  double roughness = 0.9;
  double metalness = 0;
  double opacity = 1;
  bool double_sided = false;
};

// A named set of kinds, components, resources and systems. Engine::Create
// reports any mistakes in it.
class Plugin {
 public:
  explicit Plugin(std::string name) : name_(std::move(name)) {}

  // Declares a kind of node, which the message `Kind` defines.
  template <Authored Kind>
  void AddKind(Archetype archetype = {},
               const std::vector<SlotDefault>& slots = {},
               Rules<Kind> rules = {}) {
    Declare(Declaration::Role::kKind, std::move(rules), std::move(archetype));
    for (const SlotDefault& slot : slots) {
      slots_.emplace_back(IdOf<Kind>(), slot);
    }
  }

  // Gives kinds their traits. Without any, a kind's nodes are plain elements
  // that are measured by their volume alone, and are left out of plans.
  template <Authored... Kinds, std::same_as<Traits> T = Traits>
  void Describe(const T& traits) {
    (traits_.emplace_back(IdOf<Kinds>(), std::make_shared<const T>(traits)),
     ...);
  }

  // Declares a component that a node of any kind may have.
  template <Authored T>
  void AddComponent(Rules<T> rules = {}) {
    Declare(Declaration::Role::kComponent, std::move(rules));
  }

  // Declares a resource: a value of which a whole scene has at most one.
  template <Authored T>
  void AddResource(Rules<T> rules = {}) {
    Declare(Declaration::Role::kResource, std::move(rules));
  }

  // Adds a system. Each world makes its own object of it, as `S{arguments...}`.
  template <SystemClass S, typename... Arguments>
  void AddSystem(Arguments... arguments) {
    systems_.push_back(System::Of<S>(std::move(arguments)...));
  }

  // Adds all that another plugin declares, under this plugin's name.
  void Include(const Plugin& other);

  const std::string& name() const { return name_; }

 private:
  friend struct Engine;

  template <typename T, typename Result>
  static std::function<Result(const google::protobuf::Message&)> Erased(
      std::function<Result(const T&)> rule) {
    if (!rule) return nullptr;
    return [rule = std::move(rule)](const google::protobuf::Message& value) {
      return rule(static_cast<const T&>(value));
    };
  }

  template <Authored T>
  void Declare(Declaration::Role role, Rules<T> rules,
               Archetype archetype = {}) {
    declarations_.push_back({role,
                             {IdOf<T>(),
                              &T::default_instance(),
                              {Erased(std::move(rules.check)),
                               Erased(std::move(rules.owns_transform))}},
                             std::move(archetype)});
  }

  std::string name_;
  std::vector<Declaration> declarations_;
  std::vector<std::pair<ComponentId, SlotDefault>> slots_;
  std::vector<std::pair<ComponentId, std::shared_ptr<const Traits>>> traits_;
  std::vector<System> systems_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_PLUGIN_H_
