#ifndef LINTEL_SERVER_ASSETS_GLB_FILE_H_
#define LINTEL_SERVER_ASSETS_GLB_FILE_H_

#include <simdjson.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace lintel::assets {

// A JSON value that may be missing. A lookup in a missing value is missing too.
using Json = simdjson::simdjson_result<simdjson::dom::element>;

// The limits on all the meshes of one model together.
inline constexpr size_t kMostVertices = 3'000'000;
inline constexpr size_t kMostTriangles = 1'000'000;

// These read a JSON value. One that is missing or of the wrong type gives
// nullopt, `otherwise` or an empty result. An index is a whole number below
// 2^32.
std::optional<size_t> IndexIn(const Json& json);
double NumberIn(const Json& json, double otherwise);
std::string_view TextIn(const Json& json);
std::vector<Json> ListIn(const Json& json);
inline bool IsThere(const Json& json) {
  return json.error() == simdjson::SUCCESS;
}

// Reads the JSON and the data of an untrusted binary glTF file. `status` keeps
// the first fault, and a method that meets one returns an empty result.
class GlbFile {
 public:
  // `bytes` must outlive this.
  explicit GlbFile(std::string_view bytes);

  const absl::Status& status() const { return status_; }
  void Fail(std::string_view why);

  // Counts bytes that are about to be decoded or copied, since a small file can
  // name the same data again and again. Returns false beyond 512 MiB in all, or
  // after any fault.
  bool Spend(size_t bytes);

  const Json& root() const { return root_; }
  // Returns the entry at `index` in a top-level list, such as "meshes".
  Json Entry(std::string_view list, const Json& index);
  Json Entry(std::string_view list, size_t index);

  // Returns the decompressed bytes of a buffer view, valid as long as this
  // object.
  std::string_view View(const Json& index);
  // Returns the numbers of an accessor, which must have `width` in each
  // element.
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
  // The top-level lists, cached because simdjson takes linear time to index
  // one.
  std::map<std::string, std::vector<Json>, std::less<>> lists_;
  std::map<size_t, std::string> decompressed_;
  size_t spent_ = 0;
};

}  // namespace lintel::assets

#endif  // LINTEL_SERVER_ASSETS_GLB_FILE_H_
