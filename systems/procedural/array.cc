#include <algorithm>
#include <cstdint>
#include <numbers>
#include <optional>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "systems/common/convert.h"
#include "systems/common/display.h"
#include "systems/common/kinds.h"
#include "systems/procedural/parts.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

// A callback that takes a copy's rank, its name (empty if that is its rank),
// and its frame. Neither rank nor name depends on how many copies there are.
using Place =
    absl::FunctionRef<void(uint64_t, const std::string&, const Frame&)>;

void LayOut(const v1::Array::Line& line, Place place) {
  for (int i = 0; i < line.count(); ++i) {
    place(i, "", Frame::At(ToVec3(line.step()) * i));
  }
}

void LayOut(const v1::Array::Grid& grid, Place place) {
  constexpr uint64_t kMostOnAxis = 100'000;
  for (int z = 0; z < grid.z(); ++z) {
    for (int y = 0; y < grid.y(); ++y) {
      for (int x = 0; x < grid.x(); ++x) {
        place(x + kMostOnAxis * (y + kMostOnAxis * z),
              absl::StrCat(x, ",", y, ",", z),
              Frame::At(
                  Scaled(ToVec3(grid.spacing()), {1.0 * x, 1.0 * y, 1.0 * z})));
      }
    }
  }
}

void LayOut(const v1::Array::Circle& circle, Place place) {
  for (int i = 0; i < circle.count(); ++i) {
    const Quaternion turn = Quaternion::Yaw(
        i * (circle.has_angle() ? circle.angle()
                                : 2 * std::numbers::pi / circle.count()));
    place(i, "", {turn.Rotate({circle.radius(), 0, 0}), turn});
  }
}

struct ExpandSystem {
  static constexpr std::string_view kName = "array.expand";
  using Query = List<v1::Array>;
  using Reads = List<Own<v1::Array>, Own<Demand>, Named<Budget>>;
  using Writes = List<Offspring>;

  static void BuildNode(NodeContext<ExpandSystem>& node) noexcept {
    const v1::Array& array = *node.Get<v1::Array>();
    if (!MaySpawn(node) || CopiesIn(array) == 0) return;
    const auto spawn = [&](uint64_t rank, const std::string& name,
                           const Frame& frame) {
      v1::Node copy;
      copy.set_id(name);
      *copy.mutable_transform() = ToProto(frame * Transform{});
      copy.mutable_copy()->set_source(array.source());
      copy.mutable_copy()->set_top(true);
      node.Spawn(rank, std::move(copy));
    };
    if (array.has_line()) LayOut(array.line(), spawn);
    if (array.has_grid()) LayOut(array.grid(), spawn);
    if (array.has_circle()) LayOut(array.circle(), spawn);
  }
};

struct ChildrenSystem {
  static constexpr std::string_view kName = "copy.children";
  using Query = List<v1::Copy>;
  using Reads = List<Own<v1::Copy>, Named<v1::Node>>;
  using Writes = List<Offspring>;

  // Returns a copy node for `original`. A copy of a copy refers straight to the
  // first source.
  static v1::Node CopyOf(const v1::Node& original) {
    v1::Node copy;
    if (original.has_copy()) {
      copy = original;
    } else {
      copy.mutable_copy()->set_source(original.id());
    }
    const std::string& id = original.id();
    copy.set_id(id.starts_with(kDerivedMark)
                    ? kDerivedMark + id.substr(id.rfind('/') + 1)
                    : id);
    return copy;
  }

  static void BuildNode(NodeContext<ChildrenSystem>& node) noexcept {
    // A derived child keeps its rank as its siblings come and go.
    uint64_t authored = 0;
    for (const auto& [child, rank] :
         node.GetChildrenOfNamed(node.Get<v1::Copy>()->source())) {
      node.Spawn(rank ? Handle::kMaxRows + *rank : authored++, CopyOf(*child));
    }
  }
};

struct LookSystem {
  static constexpr std::string_view kName = "copy.look";
  using Query = List<v1::Copy>;
  using Reads = List<Own<v1::Copy>, Own<v1::Transform>, Named<v1::Node>,
                     Named<LocalTransform>, Named<Parts>, Named<ModelReference>,
                     Named<Figure>, Named<AppearanceSource>>;
  using Writes =
      List<LocalTransform, Parts, ModelReference, Figure, AppearanceSource>;
  using UnseenByName = List<v1::Copy>;
  using Node = NodeContext<LookSystem>;

  template <Derived T>
  static void Take(Node& node, std::string_view source) {
    if (const T* value = node.GetNamed<T>(source)) node.Set(*value);
  }

  static void BuildNode(Node& node) noexcept {
    const v1::Copy& copy = *node.Get<v1::Copy>();
    const LocalTransform* original =
        node.GetNamed<LocalTransform>(copy.source());
    Transform pose = original != nullptr ? original->value : Transform{};
    if (copy.top()) pose.position = {};
    const Transform place = ToTransform(node.Get<v1::Transform>());
    node.Set(LocalTransform{Frame{place.position, place.rotation} * pose});
    const auto source = node.ShareNamed(copy.source());
    if (!source) return;
    const auto& [model, kind] = *source;
    const AppearanceSource* source_appearance =
        node.GetNamed<AppearanceSource>(copy.source());
    node.Set(AppearanceSource{
        source_appearance != nullptr ? source_appearance->model : model, kind,
        model->hidden() && !copy.top()});
    Take<Parts>(node, copy.source());
    Take<ModelReference>(node, copy.source());
    Take<Figure>(node, copy.source());
  }
};

std::optional<Fault> CheckPattern(const v1::Array& array) {
  if (array.pattern_case() != v1::Array::PATTERN_NOT_SET) return std::nullopt;
  return Fault{"pattern", "is required: set line, grid or circle"};
}

Usage BytesOfCopies(const v1::Node& node) {
  return {kBytesInADerivedNode * CopiesIn(node.array()), "array", "derived"};
}

Usage CopiesOf(const v1::Node& node) {
  return {CopiesIn(node.array()), "array", "derived"};
}

}  // namespace

double CopiesIn(const v1::Array& array) {
  const v1::Array::Grid& grid = array.grid();
  const double count = array.has_grid()   ? 1.0 * grid.x() * grid.y() * grid.z()
                       : array.has_line() ? array.line().count()
                                          : array.circle().count();
  return std::clamp(count, 0.0, kLargestNumber);
}

void AddArrays(Plugin& plugin) {
  plugin.AddKind<v1::Array>(
      LikeAGroup({{kMaxNodes, CopiesOf}, {kMaxGeometryBytes, BytesOfCopies}}),
      {}, {CheckPattern});
  plugin.AddKind<v1::Copy>({.derived = true});
  plugin.AddSystem<ExpandSystem>();
  plugin.AddSystem<ChildrenSystem>();
  plugin.AddSystem<LookSystem>();
}

}  // namespace lintel
