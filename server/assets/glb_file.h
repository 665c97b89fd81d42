#ifndef LINTEL_SERVER_ASSETS_GLB_FILE_H_
#define LINTEL_SERVER_ASSETS_GLB_FILE_H_

#include <simdjson.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace lintel::assets {

// A value that may be missing, as may all that is looked up within it.
using Json = simdjson::simdjson_result<simdjson::dom::element>;

// Of all the meshes of a model together.
inline constexpr size_t kMostVertices = 3'000'000;
inline constexpr size_t kMostTriangles = 1'000'000;

std::optional<size_t> IndexIn(const Json& json);
double NumberIn(const Json& json, double otherwise);
std::string_view TextIn(const Json& json);
std::vector<Json> ListIn(const Json& json);
inline bool IsThere(const Json& json) {
  return json.error() == simdjson::SUCCESS;
}

// The JSON and the data of a binary glTF file, none of which it trusts. It
// keeps the first fault that it meets, and gives something empty for what is at
// fault.
class GlbFile {
 public:
  // `bytes` must outlive this.
  explicit GlbFile(std::string_view bytes);

  const absl::Status& status() const { return status_; }
  void Fail(std::string_view why);

  // Counts bytes that are about to be made of it, since a small file can name
  // the same ones again and again. False once they are too many, or it is at
  // fault.
  bool Spend(size_t bytes);

  const Json& root() const { return root_; }
  // The entry of a top-level list that `index` names.
  Json Entry(std::string_view list, const Json& index);
  Json Entry(std::string_view list, size_t index);

  // Decompressed. It lasts as long as this.
  std::string_view View(const Json& index);
  // The numbers of an accessor, which must have `width` in each element.
  std::vector<double> Numbers(const Json& index, size_t width);

 private:
  std::string_view BytesOf(const Json& range);
  std::string Decompress(const Json& compression);
  std::vector<double> Read(const Json& place, const Json& form, size_t count,
                           size_t width);

  absl::Status status_;
  simdjson::dom::parser parser_;
  Json root_ = simdjson::EMPTY;
  std::string_view binary_;
  // simdjson finds an entry of a list only by walking to it.
  std::map<std::string, std::vector<Json>, std::less<>> lists_;
  std::map<size_t, std::string> decompressed_;
  size_t spent_ = 0;
};

}  // namespace lintel::assets

#endif  // LINTEL_SERVER_ASSETS_GLB_FILE_H_
