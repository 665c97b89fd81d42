#include "kernel/scene/usage.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/hash/hash.h"
#include "absl/strings/str_cat.h"
#include "lintel/v1/geometry.pb.h"
#include "lintel/v1/rules.pb.h"

namespace lintel {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;
using MaybeFault = std::optional<Fault>;

// Counts the polygon points, and finds the longest length, in some fields and
// all that is nested in them.
struct Extent {
  void Add(const Message& message) {
    const Reflection& values = *message.GetReflection();
    const auto& type = *message.GetDescriptor();
    for (int i = 0; i < type.field_count(); ++i) {
      Add(values, message, type.field(i));
    }
  }

  void Add(const Reflection& values, const Message& owner,
           const FieldDescriptor* field) {
    const bool is_number = field->cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE;
    if (!is_number && field->message_type() == nullptr) return;
    const bool list = field->is_repeated();
    const int count =
        list ? values.FieldSize(owner, field) : values.HasField(owner, field);
    if (count == 0 || field->is_map() ||
        field->options().GetExtension(v1::rule).unitless()) {
      return;
    }
    if (list && field->message_type() == v1::Point::descriptor()) {
      points += count;
    }
    for (int i = 0; i < count; ++i) {
      if (is_number) {
        AddLength(list ? values.GetRepeatedDouble(owner, field, i)
                       : values.GetDouble(owner, field));
      } else {
        Add(list ? values.GetRepeatedMessage(owner, field, i)
                 : values.GetMessage(owner, field));
      }
    }
  }

  // Ignores a length above kLargestNumber, which is not valid and so is never
  // built.
  void AddLength(double length) {
    if (std::abs(length) <= kLargestNumber) {
      longest = std::max(longest, std::abs(length));
    }
  }

  double points = 0;
  double longest = 0;
};

// Calls `visit(component, field, extent so far)` after each field of the node.
template <typename Visit>
Extent ExtentOf(const Schema& schema, const v1::Node& node, Visit visit) {
  Extent extent;
  const Reflection& components = *v1::Node::GetReflection();
  for (const ComponentType& type : schema.kind(*schema.KindOf(node)).fields) {
    const FieldDescriptor* const component = type.field;
    if (!components.HasField(node, component)) continue;
    const Message& value = components.GetMessage(node, component);
    const Reflection& values = *value.GetReflection();
    for (int i = 0; i < component->message_type()->field_count(); ++i) {
      const FieldDescriptor* field = component->message_type()->field(i);
      extent.Add(values, value, field);
      visit(*component, *field, extent);
    }
  }
  return extent;
}

// Blames the field that takes the node past a limit, if the node has grown.
MaybeFault CheckExtent(const Schema& schema, const Limits& limits,
                       const v1::Node* before, const v1::Node& after) {
  const auto extent_of = [&](const v1::Node& node) {
    return ExtentOf(schema, node, [](const auto&...) {});
  };
  const Extent extent = extent_of(after);
  for (const auto& [limit, figure] :
       {std::pair(kMaxPolygonPoints, &Extent::points),
        std::pair(kMaxCoordinate, &Extent::longest)}) {
    if (extent.*figure <= limits[limit] ||
        (before != nullptr && extent.*figure <= extent_of(*before).*figure)) {
      continue;
    }
    Fault fault = {"", "goes past " + limits.Describe(limit)};
    ExtentOf(
        schema, after,
        [&](const auto& component, const auto& field, const Extent& so_far) {
          if (fault.field.empty() && so_far.*figure > limits[limit]) {
            fault.field = absl::StrCat(component.name(), ".", field.name());
          }
        });
    return fault;
  }
  return std::nullopt;
}

double BytesOf(const Message* message) {
  return message == nullptr ? 0 : message->ByteSizeLong();
}

void KeepFirst(MaybeFault& first, MaybeFault next) {
  if (!first) first = std::move(next);
}

}  // namespace

std::vector<Limit> SceneLimits(const Schema& schema) {
  std::vector<Limit> limits = {
      kMaxNodes,         kMaxDepth,      kMaxSceneBytes,    kMaxRewrittenBytes,
      kMaxPolygonPoints, kMaxCoordinate, kMaxGeometryBytes, kMaxNodeSeconds};
  for (size_t kind = 0; kind < schema.kind_count(); ++kind) {
    for (const Gauge& gauge : schema.kind(kind).archetype.gauges) {
      if (std::ranges::count(limits, gauge.limit.name, &Limit::name) == 0) {
        limits.push_back(gauge.limit);
      }
    }
  }
  return limits;
}

SceneUsage::SceneUsage(const Scene& scene, const Limits& limits)
    : schema_(scene.schema()), limits_(limits) {
  Change all;
  if (const MaybeFault fault = CountBytes(
          BytesOf(scene.resources().get()) + BytesOf(scene.parameters().get()),
          all)) {
    first_excess_ = absl::StrCat("the scene ", fault->reason);
  }
  NodeTable<int> depths;
  scene.ForEachDescendant(Handle::Root(), [&](Handle node) {
    const int depth = depths[scene.parent(node)] + 1;
    depths[node] = depth;
    MaybeFault fault = Count(nullptr, scene.node(node).get(), all);
    KeepFirst(fault, CheckDepth(depth));
    if (!fault || !first_excess_.empty()) return;
    first_excess_ =
        absl::StrCat(scene.id(node), ": ", fault->field,
                     fault->field.empty() ? "" : " ", fault->reason);
  });
  total_.Mutable() = std::move(all);
}

MaybeFault SceneUsage::Count(const v1::Node* before, const v1::Node* after,
                             Change& change) const {
  if (before == after) return std::nullopt;
  MaybeFault fault;
  change.nodes += (after != nullptr) - (before != nullptr);
  if (before == nullptr) {
    fault = Check(kMaxNodes, total_->nodes + change.nodes, "");
  }
  KeepFirst(fault, CountBytes(BytesOf(after) - BytesOf(before), change));
  if (after != nullptr) {
    KeepFirst(fault, CheckExtent(schema_, limits_, before, *after));
  }
  const KindId kind = *schema_.KindOf(after != nullptr ? *after : *before);
  for (const Gauge& gauge : schema_.kind(kind).archetype.gauges) {
    KeepFirst(fault, CountGauge(gauge, before, after, change));
  }
  return fault;
}

MaybeFault SceneUsage::Count(const v1::Resources& before,
                             const v1::Resources& after, Change& change) const {
  return CountBytes(BytesOf(&after) - BytesOf(&before), change);
}

MaybeFault SceneUsage::Count(const v1::Parameters& before,
                             const v1::Parameters& after,
                             Change& change) const {
  return CountBytes(BytesOf(&after) - BytesOf(&before), change);
}

MaybeFault SceneUsage::CheckDepth(int depth) const {
  return Check(kMaxDepth, depth, "parent");
}

MaybeFault SceneUsage::CheckRewritten(double bytes) const {
  return Check(kMaxRewrittenBytes, bytes, "");
}

void SceneUsage::Add(const Change& change) {
  Change& total = total_.Mutable();
  total.nodes += change.nodes;
  total.bytes += change.bytes;
  for (const auto& [key, amount] : change.pools) {
    total.pools[key] += amount;
    if (total.pools[key] == 0) total.pools.erase(key);
  }
}

MaybeFault SceneUsage::CountGauge(const Gauge& gauge, const v1::Node* before,
                                  const v1::Node* after, Change& change) const {
  const Usage old = before != nullptr ? gauge.measure(*before) : Usage{};
  const Usage now = after != nullptr ? gauge.measure(*after) : Usage{};
  double amount = now.amount;
  if (!old.pool.empty()) {
    change.pools[absl::HashOf(gauge.limit.name, old.pool)] -= old.amount;
  }
  if (!now.pool.empty()) {
    const size_t key = absl::HashOf(gauge.limit.name, now.pool);
    const auto counted = total_->pools.find(key);
    amount = (change.pools[key] += now.amount) +
             (counted == total_->pools.end() ? 0 : counted->second);
  }
  const bool grows = now.amount > (now.pool == old.pool ? old.amount : 0);
  return grows ? Check(gauge.limit, amount, now.field) : std::nullopt;
}

MaybeFault SceneUsage::CountBytes(double added, Change& change) const {
  change.bytes += added;
  if (added <= 0) return std::nullopt;
  return Check(kMaxSceneBytes, total_->bytes + change.bytes, "");
}

MaybeFault SceneUsage::Check(const Limit& limit, double amount,
                             std::string_view field) const {
  if (amount <= limits_[limit]) return std::nullopt;
  return Fault{std::string(field), "goes past " + limits_.Describe(limit)};
}

}  // namespace lintel
