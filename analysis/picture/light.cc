#include "analysis/picture/light.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lintel::picture {
namespace {

// Light is measured so that a white surface under the light 1 shows as white.
constexpr Vec3 kSunlight = {1.08, 0.98, 0.80};
constexpr Vec3 kSkylight = {0.62, 0.70, 0.86};
// The light that comes back from the ground, and from anything else that is in
// the way.
constexpr Vec3 kGroundLight = {0.56, 0.55, 0.50};
constexpr Vec3 kBouncedLight = {0.19, 0.175, 0.16};
constexpr Vec3 kZenith = {0.07, 0.26, 0.85};
constexpr Vec3 kHorizon = {0.74, 0.86, 1.0};
constexpr Vec3 kGroundColor = {0.20, 0.25, 0.115};
constexpr Vec3 kTableColor = {0.40, 0.41, 0.43};
// The sun's radius in radians. It is larger than life, for softer shadows.
constexpr double kSunRadius = 0.022;
// A ray passes through at most this many clear surfaces.
constexpr int kMostPanes = 8;

// Returns what is seen along a direction, where nothing is built.
Vec3 Backdrop(const Vec3& direction) {
  if (direction.y < 0) {
    return Lerp(kHorizon, kGroundColor, std::min(1.0, -12 * direction.y));
  }
  return Lerp(kHorizon, kZenith, direction.y / (direction.y + 0.14));
}

// Returns the share of light that a surface mirrors, by Schlick's
// approximation.
double Fresnel(double head_on, double cosine) {
  const double rest = 1 - std::abs(cosine);
  return head_on + (1 - head_on) * rest * rest * rest * rest * rest;
}

Vec3 Mirrored(const Vec3& direction, const Vec3& normal) {
  return direction - normal * (2 * Dot(direction, normal));
}

// Returns a point of the unit disc. Evenly spread numbers give evenly spread
// points.
Vec2 OnDisc(Vec2 chance) {
  const float angle = 2 * std::numbers::pi * chance.y;
  return Vec2{std::cos(angle), std::sin(angle)} * std::sqrt(chance.x);
}

}  // namespace

Daylight::Daylight(const Stage& stage, const Shot& shot)
    : stage_(stage),
      shot_(shot),
      ground_{&v1::Material::default_instance(),
              shot.is_cutaway ? kTableColor : kGroundColor} {
  const Vec2 right = Normalized(InPlan(shot.camera.frame.axes[0]));
  const double steepness = std::abs(shot.camera.frame.axes[2].y);
  sun_ = Viewpoint::From(
             AtHeight(Left(right) * 0.62 - right * 0.78, 0.8 + 1.1 * steepness))
             .frame;
}

// The ground is open over whatever is dug into it, and under a lawn or a
// terrain.
std::optional<Stage::Hit> Daylight::FirstOpaque(const Sightline& ray) const {
  const Interval range = shot_.camera.range;
  const std::optional<Stage::Hit> hit =
      stage_.Nearest(Stage::Kind::kOpaque, ray, range);
  const double height = shot_.ground - 4 * stage_.clearance();
  const double distance = (height - ray.origin.y) / ray.direction.y;
  if (ray.origin.y < height || !(distance > 0 && distance < 1e7)) return hit;
  if (hit && (hit->distance < distance ||
              stage_.Blocks({ray.At(distance), {0, -1, 0}}, 1e7))) {
    return hit;
  }
  return Stage::Hit{distance, {0, 1, 0}, {0, 1, 0}, true, &ground_};
}

double Daylight::SunAt(const Vec3& point, const Vec3& toward) const {
  const Sightline ray = {point, toward};
  if (stage_.Blocks(ray, 1e7)) return 0;
  double share = 1;
  Interval range = {0, 1e7};
  for (int i = 0; i < kMostPanes && share > 0; ++i) {
    const auto pane = stage_.Nearest(Stage::Kind::kClear, ray, range);
    if (!pane) break;
    const double alpha = pane->finish->At(pane->uv, 0.01).alpha;
    share *= alpha == 1 ? 0 : 1 - alpha / 2;
    range.from = std::max(range.from, pane->distance) + stage_.clearance();
  }
  return share;
}

Sample Daylight::Shade(const Sightline& ray, const Stage::Hit& hit,
                       const Vec3& color, const Chance& chance) const {
  const v1::Material& material = *hit.finish->material;
  const Vec3 point = ray.At(hit.distance) + hit.normal * stage_.clearance();
  const Vec2 on_sun = OnDisc(chance.on_sun) * kSunRadius;
  const Vec3 to_sun = Normalized(sun_.ApplyLinear({on_sun.x, on_sun.y, 1}));
  const double facing =
      Dot(hit.normal, to_sun) > 0 ? Dot(hit.shading, sun_.axes[2]) : 0;
  const Vec3 sun = kSunlight * (facing > 0 ? facing * SunAt(point, to_sun) : 0);

  // Short rays find the shade of corners, and long ones that of roofs.
  const Vec2 disc = OnDisc(chance.on_sky);
  const Vec3 to_sky =
      Viewpoint::From(hit.normal)
          .frame.ApplyLinear({disc.x, disc.y, std::sqrt(1 - chance.on_sky.x)});
  const double reach = 0.35 + 9 * chance.reach * chance.reach;
  const Vec3 open = Lerp(kGroundLight, kSkylight, 0.5 + 0.5 * hit.shading.y) *
                    (1 + 0.12 * Dot(hit.shading, sun_.axes[2]));
  const Vec3 ambient =
      stage_.Blocks({point, to_sky}, reach) ? kBouncedLight : open;
  if (hit.finish == &ground_) {
    return {{}, color, sun, ambient, point, hit.normal};
  }

  const double gloss = (1 - material.roughness()) * (1 - material.roughness());
  const Vec3 mirrored = Mirrored(ray.direction, hit.shading);
  const double sheen = gloss * Fresnel(0.04, Dot(ray.direction, hit.shading));
  const Vec3 tint =
      Lerp(Vec3{1, 1, 1} * sheen, color * 0.6, material.metalness());
  const Vec3 diffuse = color * (1 - 0.6 * material.metalness());
  const Vec3 reflection =
      Scaled(tint, Lerp(kHorizon, Backdrop(mirrored), gloss));
  return {hit.finish->glow, diffuse + reflection, sun, ambient, point,
          hit.normal};
}

Sample Daylight::Trace(const Sightline& ray, double share,
                       const Chance& chance) const {
  const auto color_of = [&](const Stage::Hit& hit) {
    const double slant =
        std::max(std::abs(Dot(hit.normal, ray.direction)), 0.1);
    return hit.finish->At(
        hit.uv, share * shot_.camera.WidthAt(hit.distance) / std::sqrt(slant));
  };
  std::optional<Stage::Hit> end = FirstOpaque(ray);
  Interval range = {shot_.camera.range.from,
                    end ? end->distance : shot_.camera.range.to};
  // The light of the panes so far, and the share of what is behind them that
  // shows.
  Vec3 panes;
  double through = 1;
  for (int i = 0; i < kMostPanes; ++i) {
    const auto pane = stage_.Nearest(Stage::Kind::kClear, ray, range);
    if (!pane) break;
    const Color color = color_of(*pane);
    if (color.alpha == 1) {
      end = pane;
      break;
    }
    range.from = std::max(range.from, pane->distance) + stage_.clearance();
    if (color.alpha == 0 ||
        !(pane->is_front || pane->finish->material->double_sided())) {
      continue;
    }
    // Glass is darker than it is, since rooms are lit more brightly than they
    // would be. It mirrors a little more sky too, so that it reads as glass
    // from above.
    const double gloss = 1 - pane->finish->material->roughness();
    const double mirror =
        gloss * Fresnel(0.13, Dot(ray.direction, pane->shading));
    const Vec3 mirrored =
        Mirrored(ray.direction, pane->shading) + Vec3{0, 0.3, 0};
    panes = panes + (Backdrop(mirrored) * mirror +
                     color.rgb * (0.6 * color.alpha * color.alpha)) *
                        through;
    through *= (1 - mirror) * (1 - color.alpha * gloss) *
               (1 - color.alpha * color.alpha);
  }
  if (!end) return {panes + Backdrop(ray.direction) * through};
  Sample sample = Shade(ray, *end, color_of(*end).rgb, chance);
  if (end->finish == &ground_) {
    // The ground fades into the horizon.
    const double haze =
        end->distance /
        (end->distance + 60 * (Length(stage_.bounds().size()) + 1));
    panes = panes + kHorizon * (haze * through);
    through *= 1 - haze;
  }
  sample.direct = panes + sample.direct * through;
  sample.albedo = sample.albedo * through;
  return sample;
}

}  // namespace lintel::picture
