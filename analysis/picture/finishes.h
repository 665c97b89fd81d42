#ifndef LINTEL_ANALYSIS_PICTURE_FINISHES_H_
#define LINTEL_ANALYSIS_PICTURE_FINISHES_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "analysis/model.h"
#include "analysis/picture/pixels.h"
#include "kernel/geometry/work.h"

namespace lintel::picture {

// Red, green and blue in linear light are a Vec3's x, y and z.
struct Color {
  Vec3 rgb;
  double alpha = 1;
};

// An image that repeats, with smaller copies for when it is seen from afar.
class Texture {
 public:
  explicit Texture(Pixels pixels);

  // Returns the mean colour round `uv`, over about `spread`. Both are in
  // repeats.
  Color At(Vec2 uv, double spread) const;
  size_t bytes() const { return 2 * levels_.front().bytes.size(); }

 private:
  // Each is half the size of the one before.
  std::vector<Pixels> levels_;
};

// A material, as a picture shades it.
struct Finish {
  // Returns the colour at a point, over about `spread`. Both are in metres.
  Color At(Vec2 uv, double spread) const;

  const v1::Material* material;
  Vec3 color;
  Vec3 glow;
  // Null if it has none.
  const Texture* texture = nullptr;
  // True if light passes through it anywhere.
  bool is_clear = false;
};

// Makes each material's finish once. Not thread-safe.
class Finishes {
 public:
  // A texture that cannot be had gets a warning. Both arguments must outlive
  // this.
  Finishes(const Library& library, Diagnostics& warnings)
      : library_(library), warnings_(warnings) {}

  // The result lives as long as this object and the material.
  const Finish& Of(const v1::Material& material);

 private:
  const Texture* TextureAt(std::string_view uri);

  const Library& library_;
  Diagnostics& warnings_;
  absl::node_hash_map<const v1::Material*, Finish> finishes_;
  absl::node_hash_map<std::string, std::optional<Texture>> textures_;
  size_t bytes_ = 0;
  WorkingMemory memory_;
};

}  // namespace lintel::picture

#endif  // LINTEL_ANALYSIS_PICTURE_FINISHES_H_
