#include "systems/motion/keyframes.h"

#include <algorithm>
#include <cmath>

#include "systems/common/convert.h"

namespace lintel {
namespace {

using v1::Keyframe;

double Eased(Keyframe::Easing easing, double share) {
  if (easing == Keyframe::EASING_STEP) return 0;
  return easing == Keyframe::EASING_SMOOTH ? share * share * (3 - 2 * share)
                                           : share;
}

// Returns one property's value at `time`, blended between the nearest keyframes
// that set it, or nothing if none does. `read` gives a keyframe's value, if it
// sets one.
template <typename Value, typename Read, typename Blend>
std::optional<Value> Sample(const v1::Motion& motion, double time, Read read,
                            Blend blend) {
  const auto& keys = motion.keyframes();
  const auto sets = [&](const Keyframe& key) { return read(key).has_value(); };
  const auto later = std::ranges::upper_bound(keys, time, {}, &Keyframe::time);
  const auto to = std::find_if(later, keys.end(), sets);
  const auto from =
      std::find_if(std::make_reverse_iterator(later), keys.rend(), sets);
  if (from == keys.rend()) return to == keys.end() ? std::nullopt : read(*to);
  if (to == keys.end()) return read(*from);
  const double share = (time - from->time()) / (to->time() - from->time());
  return blend(*read(*from), *read(*to), Eased(to->easing(), share));
}

template <typename Value>
std::optional<Value> If(bool is_set, const Value& value) {
  return is_set ? std::optional(value) : std::nullopt;
}

}  // namespace

Keyed EvaluateKeyframes(const v1::Motion& motion, double time) {
  if (motion.keyframes().empty()) return {};
  const double length = motion.keyframes().rbegin()->time();
  const bool repeats =
      motion.repeat() != v1::Motion::REPEAT_UNSPECIFIED && length > 0;
  Keyed keyed = {.finished = !repeats && time >= length};
  if (repeats) {
    time = motion.repeat() == v1::Motion::REPEAT_LOOP
               ? std::fmod(time, length)
               : std::abs(std::remainder(time, 2 * length));
  }
  const auto lerp = [](const Vec3& a, const Vec3& b, double t) {
    return Lerp(a, b, t);
  };
  const auto position = [](const Keyframe& key) {
    return If(key.has_position(), ToVec3(key.position()));
  };
  const auto rotation = [](const Keyframe& key) {
    return If(key.has_rotation(), ToQuaternion(key.rotation()));
  };
  const auto scale = [](const Keyframe& key) {
    return If(key.has_scale(), ToVec3(key.scale()));
  };
  const auto open = [](const Keyframe& key) {
    return If(key.has_open(), key.open());
  };
  Transform& offset = keyed.offset;
  offset = {
      Sample<Vec3>(motion, time, position, lerp).value_or(offset.position),
      Sample<Quaternion>(motion, time, rotation, Slerp)
          .value_or(offset.rotation),
      Sample<Vec3>(motion, time, scale, lerp).value_or(offset.scale)};
  keyed.open = Sample<double>(
      motion, time, open,
      [](double a, double b, double t) { return std::lerp(a, b, t); });
  return keyed;
}

}  // namespace lintel
