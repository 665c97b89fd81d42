#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

#include "systems/common/convert.h"
#include "systems/common/display.h"
#include "systems/common/kinds.h"
#include "systems/common/traits.h"
#include "systems/procedural/parts.h"
#include "systems/shapes/round.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

constexpr std::string_view kSurface = "surface";

// The serial numbers of an emitter's living particles, from `first` up to but
// not including `end`.
struct Living {
  static constexpr std::string_view kName = "_Living";

  static Living At(const v1::Emitter& emitter, double time) {
    const auto born_by = [&](double moment) -> uint64_t {
      return moment < 0 ? 0 : std::floor(moment * emitter.rate()) + 1;
    };
    return {born_by(time - emitter.lifetime()), born_by(time)};
  }

  bool Has(uint64_t number) const { return first <= number && number < end; }

  friend bool operator==(const Living&, const Living&) = default;

  uint64_t first = 0;
  uint64_t end = 0;
};

struct SpawnSystem {
  static constexpr std::string_view kName = "emitter.spawn";
  static constexpr Phase kPhase = Phase::kStep;
  using Query = List<v1::Emitter>;
  using Reads = List<Own<v1::Emitter>, Own<Demand>, Named<Budget>>;
  using Writes = List<Living, Offspring>;

  void Update(Context<SpawnSystem>& ctx) noexcept {
    ctx.ForEach([time = ctx.time()](NodeContext<SpawnSystem>& node) {
      const Living* previous = node.GetPrevious<Living>();
      const Living before = previous != nullptr ? *previous : Living{};
      Living now;
      if (MaySpawn(node)) {
        now = Living::At(*node.Get<v1::Emitter>(), time);
      } else {
        node.Rest();
      }
      for (uint64_t number = before.first; number < before.end; ++number) {
        if (!now.Has(number)) node.Despawn(number);
      }
      for (uint64_t number = now.first; number < now.end; ++number) {
        if (before.Has(number)) continue;
        v1::Node particle;
        particle.mutable_particle()->set_number(number);
        node.Spawn(number, std::move(particle));
      }
      node.Set(now);
    });
  }
};

// Returns a particle's launch direction. Directions are spread evenly within
// the angle `spread` of +Y.
Vec3 DirectionOf(const v1::Emitter& emitter, uint64_t number) {
  const XXH128_hash_t bits =
      XXH3_128bits_withSeed(&number, sizeof number, emitter.seed());
  const double y = 1 - bits.low64 * 0x1p-64 * (1 - std::cos(emitter.spread()));
  const double angle = bits.high64 * 0x1p-64 * 2 * std::numbers::pi;
  const double out = std::sqrt(std::max(1 - y * y, 0.0));
  return {out * std::cos(angle), y, out * std::sin(angle)};
}

struct FlySystem {
  static constexpr std::string_view kName = "particle.fly";
  static constexpr Phase kPhase = Phase::kStep;
  using Query = List<v1::Particle>;
  using Reads = List<Own<v1::Particle>, OfParent<v1::Emitter>>;
  using Writes = List<Placement>;

  void Update(Context<FlySystem>& ctx) noexcept {
    ctx.ForEach([time = ctx.time()](NodeContext<FlySystem>& node) {
      const v1::Emitter& emitter = *node.GetParent<v1::Emitter>();
      const uint64_t number = node.Get<v1::Particle>()->number();
      const double age = time - number / emitter.rate();
      node.Set(Placement{
          Frame::At(DirectionOf(emitter, number) * (emitter.speed() * age) +
                    ToVec3(emitter.acceleration()) * (age * age / 2))});
    });
  }
};

struct MeshSystem {
  static constexpr std::string_view kName = "particle.mesh";
  using Query = List<v1::Particle>;
  using Reads = List<Named<v1::Node>>;
  using Writes = List<Parts, AppearanceSource>;

  static void BuildNode(NodeContext<MeshSystem>& node) noexcept {
    const NodePtr emitter = node.ShareNamed(node.parent_id())->first;
    const double radius =
        std::max(emitter->emitter().radius(), kSmallestFeature);
    node.Set(AppearanceSource{emitter});
    node.Set(Parts::Of(node.meshes().Memoize(Recipe(kName, radius), [&] {
      MeshBuilder mesh;
      AddSphere(radius, /*sides=*/8, kSurface, mesh);
      return std::move(mesh).Build();
    })));
  }
};

Usage ParticlesOf(const v1::Node& node) {
  return {ParticlesIn(node.emitter()), "emitter.rate", "derived"};
}

}  // namespace

double ParticlesIn(const v1::Emitter& emitter) {
  const double most = std::ceil(emitter.rate() * emitter.lifetime()) + 1;
  return most > 0 ? std::min(most, kLargestNumber) : 0;
}

void AddEmitters(Plugin& plugin) {
  plugin.AddKind<v1::Emitter>(LikeAGroup({{kMaxNodes, ParticlesOf}}));
  plugin.AddKind<v1::Particle>(
      {.parents = KindsOf<v1::Emitter>(), .derived = true},
      {{kSurface, "#7cc4f2", 0.3}});
  plugin.AddSystem<SpawnSystem>();
  plugin.AddSystem<FlySystem>();
  plugin.AddSystem<MeshSystem>();
  plugin.Describe<v1::Particle>(kProxyTraits);
}

}  // namespace lintel
