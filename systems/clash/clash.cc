#include "systems/clash/clash.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "kernel/geometry/box_index.h"
#include "systems/clash/body.h"
#include "systems/level/neighbours.h"
#include "systems/wall/mistakes.h"

namespace lintel {
namespace {

using Role = Body::Role;

// The most clashes that are reported from one body. A pile of things would
// otherwise have a warning for every pair.
constexpr int kMostPerBody = 16;
// An item with this many things at its middle is not checked pair by pair,
// which would take a time that grows with the square of their number.
constexpr size_t kPile = 128;

std::string_view NameOf(Role role) {
  constexpr std::string_view kNames[] = {"slab",    "roof", "wall",  "column",
                                         "chimney", "beam", "stair", "item"};
  return kNames[static_cast<size_t>(role)];
}

// True if it is a clash for the two bodies to share space. The role of `own`
// must not come before that of `other`.
bool MayClash(const Body& own, const Body& other, bool same_level) {
  // What stands on a floor may be sunk into it, and a wall is built into it.
  if (other.role == Role::kSlab) {
    return !same_level && own.use != Body::Use::kRecessed &&
           (own.role == Role::kStair || own.role == Role::kItem);
  }
  if (other.role >= Role::kOpening) return false;
  if (own.role == Role::kOpening) {
    return other.role >= Role::kWall && other.role <= Role::kBeam;
  }
  // A beam bears on walls, columns and other beams, and a chimney may be built
  // into a wall.
  if (own.role == Role::kBeam && other.role != Role::kRoof) {
    return other.role == Role::kChimney;
  }
  if (own.role == Role::kChimney && other.role == Role::kWall) return false;
  if (other.role == Role::kRoof) {
    return own.role > Role::kRoof && own.role != Role::kSwing &&
           own.use != Body::Use::kRecessed;
  }
  return own.role != Role::kWall || same_level;
}

// A body of a sibling or of another level, whose frame is `lift` higher.
struct NearbyBody {
  const Body* body;
  double lift;
  bool same_level;
};

bool Holds(const Bodies& bodies, int holder, int held) {
  while (held > holder) held = bodies.list[held].holder;
  return held == holder;
}

Box MiddleOf(const Body& body) {
  const Vec2 middle = body.bounds.plan().centre();
  return {middle, middle};
}

// Warns of clashes. Each pair of bodies is checked once: from the lower level,
// or on one level by the body with the later role, or else the lesser id.
struct CheckSystem {
  static constexpr std::string_view kName = "clash.check";
  using Query = List<When<v1::ClashOptions>, With<Bodies>>;
  using Reads =
      List<Own<Bodies>, Nearby<Bodies>, Named<WallAxis>, OfParent<Storey>,
           Named<Storey>, OfParent<Stack>, Global<v1::ClashOptions>>;
  using Writes = List<>;
  using Node = NodeContext<CheckSystem>;

  static bool Report(Node& node, const Body& own, const Body& other,
                     double tolerance) {
    const auto warn = [&](std::string_view code, const auto&... text) {
      node.WarnOf(own.id, code, absl::StrCat(text...), {other.id});
      return true;
    };
    switch (own.role) {
      case Role::kSwing:
        return warn("clash-door-swing", "its swing is blocked by ", other.id);
      case Role::kOpening:
        return warn("clash-opening", "its opening is blocked by ", other.id);
      case Role::kWall: {
        const WallAxis* const axis = node.GetNamed<WallAxis>(own.id);
        const WallAxis* const crossed = node.GetNamed<WallAxis>(other.id);
        if (axis == nullptr || crossed == nullptr) break;
        return Cross(*axis, *crossed, tolerance) &&
               warn("clash-walls-cross", "it crosses ", other.id,
                    "; split them there");
      }
      default:
        break;
    }
    return warn(
        absl::StrCat("clash-", NameOf(own.role), "-", NameOf(other.role)),
        "it runs into ", other.id);
  }

  static bool Check(Node& node, const Body& own, const NearbyBody& neighbour) {
    const double tolerance = node.GetGlobal<v1::ClashOptions>().tolerance();
    const auto& [other, lift, same_level] = neighbour;
    const bool own_is_later =
        std::tie(own.role, other->id) > std::tie(other->role, own.id);
    if ((same_level && !own_is_later) ||
        own.bounds.max.y < other->bounds.min.y + lift ||
        own.bounds.min.y > other->bounds.max.y + lift) {
      return false;
    }
    const Body& later = own_is_later ? own : *other;
    const Body& earlier = own_is_later ? *other : own;
    return MayClash(later, earlier, same_level) &&
           Collide(later, earlier, own_is_later ? lift : -lift, tolerance) &&
           Report(node, later, earlier, tolerance);
  }

  // Returns the bodies that the node's own may touch. Its own come first.
  static std::vector<NearbyBody> NeighboursOf(Node& node) {
    const Bodies& own = *node.Get<Bodies>();
    std::vector<NearbyBody> found;
    const auto add = [&](const Bodies& bodies, double lift, bool same_level) {
      for (const Body& body : bodies.list) {
        found.push_back({&body, lift, same_level});
      }
    };
    add(own, 0, true);
    // A slab alone clashes with nothing on its own level, or above it.
    if (own.list.size() == 1 && own.list.front().role == Role::kSlab) {
      return found;
    }
    for (const auto& other : node.GetNearby<Bodies>(own.Bounds())) {
      add(*other.value, 0, true);
    }
    double top = -Box::kFar;
    for (const Body& body : own.list) top = std::max(top, body.bounds.max.y);
    for (const auto& [other, lift] :
         GetNearbyInBuilding<Bodies>(node, own.Bounds(), {0, top})) {
      add(*other.value, lift, false);
    }
    return found;
  }

  static void WarnOfPile(Node& node, const Body& item) {
    node.WarnOf(
        item.id, "clash-pile",
        absl::StrCat(
            "at least ", kPile,
            " things are at its place, too many to check; spread them out"));
  }

  static void BuildNode(Node& node) noexcept {
    const Bodies& own = *node.Get<Bodies>();
    if (const Body& first = own.list.front();
        first.role == Role::kItem &&
        node.CountNearby<Bodies>(MiddleOf(first), kPile) == kPile) {
      return WarnOfPile(node, first);
    }
    const std::vector<NearbyBody> neighbours = NeighboursOf(node);
    BoxIndex index;
    for (uint32_t i = 0; i < neighbours.size(); ++i) {
      index.Insert(neighbours[i].body->bounds.plan(), i);
    }
    const int count = own.list.size();
    for (int i = 0; i < count; ++i) {
      const Body& body = own.list[i];
      if (body.role == Role::kItem &&
          index.Count(MiddleOf(body), kPile) == kPile) {
        WarnOfPile(node, body);
        continue;
      }
      int found = 0;
      for (const int k : index.Find(body.bounds.plan())) {
        if (k < count && Holds(own, std::min(i, k), std::max(i, k))) continue;
        if (Check(node, body, neighbours[k]) && ++found == kMostPerBody) break;
      }
    }
  }
};

}  // namespace

Plugin ClashPlugin() {
  Plugin plugin("clash");
  plugin.AddResource<v1::ClashOptions>();
  AddBodySystem(plugin);
  plugin.AddSystem<CheckSystem>();
  return plugin;
}

}  // namespace lintel
