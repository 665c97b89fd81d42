#include "formats/gltf/clips.h"

#include <algorithm>

#include "systems/door/door.h"
#include "systems/window/window.h"

namespace lintel::gltf {
namespace {

// A leaf turns about its hinge, and so its origin follows an arc. With this
// many steps it strays from that by under a millimetre.
constexpr int kSteps = 16;

template <typename Kind, typename Build>
std::vector<Parts> StepsOf(Kind opening, Build build, MeshPool& meshes) {
  std::vector<Parts> steps;
  for (int i = 0; i <= kSteps; ++i) {
    opening.set_open(1.0 * i / kSteps);
    steps.push_back(build(opening, meshes));
  }
  return steps;
}

struct Track {
  std::string_view path;
  std::string_view type;
  std::vector<float> values;
};

// Returns those of a part's translation, rotation and scale tracks that change.
std::vector<Track> TracksOf(absl::Span<const Parts> steps, size_t part) {
  std::vector<Track> tracks = {
      {"translation", "VEC3"}, {"rotation", "VEC4"}, {"scale", "VEC3"}};
  const auto add = [](Track& track, auto... values) {
    (track.values.push_back(values), ...);
  };
  for (const Parts& step : steps) {
    const auto& [p, q, s] = step.list[part].transform;
    add(tracks[0], p.x, p.y, p.z);
    add(tracks[1], q.x, q.y, q.z, q.w);
    add(tracks[2], s.x, s.y, s.z);
  }
  std::erase_if(tracks, [&](const Track& track) {
    const auto& values = track.values;
    return std::equal(values.begin() + values.size() / steps.size(),
                      values.end(), values.begin());
  });
  return tracks;
}

}  // namespace

std::optional<Opening> Opening::Of(const ModelNode& node, MeshPool& meshes) {
  const v1::Node& look = node.look();
  if (node.parts.list.empty() || !(look.has_door() || look.has_window())) {
    return std::nullopt;
  }
  Opening opening;
  opening.clip_name_ = node.authored->id() + ": open";
  opening.steps_ = look.has_door()
                       ? StepsOf(look.door(), BuildDoor, meshes)
                       : StepsOf(look.window(), BuildWindow, meshes);
  if (opening.shut() == opening.steps_.back()) return std::nullopt;
  return opening;
}

void Opening::WriteClip(size_t first_node, MeshTable& table,
                        Array& animations) const {
  std::vector<float> times(kSteps + 1);
  for (int i = 0; i <= kSteps; ++i) times[i] = 1.0F * i / kSteps;
  Array samplers;
  Array channels;
  for (size_t part = 0; part < shut().list.size(); ++part) {
    for (const auto& [path, type, values] : TracksOf(steps_, part)) {
      JsonWriter& channel = channels.Add().Field("sampler", samplers.size());
      channel.Key("target")
          .Open('{')
          .Field("node", first_node + part)
          .Field("path", path)
          .Close('}')
          .Close('}');
      samplers.Add()
          .Field("input", table.AddFloats(times, times.size(), "SCALAR"))
          .Field("output", table.AddFloats(values, times.size(), type))
          .Close('}');
    }
  }
  if (channels.size() == 0) return;
  JsonWriter& json = animations.Add().Field("name", clip_name_);
  samplers.WriteTo("samplers", json);
  channels.WriteTo("channels", json);
  json.Key("extras").Raw(R"({"loop":false})").Close('}');
}

}  // namespace lintel::gltf
