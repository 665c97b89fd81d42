#include "server/assets/glb_file.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "absl/strings/str_cat.h"

namespace lintel::assets {
namespace {

constexpr size_t kMostBytesMade = 512 << 20;

template <typename T>
T Load(std::string_view bytes, size_t offset) {
  T value;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

struct ComponentType {
  template <typename T>
  static constexpr ComponentType Of(size_t code) {
    return {code, sizeof(T),
            std::is_integral_v<T>
                ? static_cast<double>(std::numeric_limits<T>::max())
                : 0,
            [](std::string_view bytes, size_t offset) -> double {
              return Load<T>(bytes, offset);
            }};
  }

  size_t code;
  size_t size;
  // The value that stands for 1 in a normalised accessor, or 0 for floats.
  double full;
  double (*load)(std::string_view, size_t);
};

constexpr ComponentType kComponentTypes[] = {
    ComponentType::Of<int8_t>(5120),   ComponentType::Of<uint8_t>(5121),
    ComponentType::Of<int16_t>(5122),  ComponentType::Of<uint16_t>(5123),
    ComponentType::Of<uint32_t>(5125), ComponentType::Of<float>(5126)};

// The stride is checked here because meshoptimizer asserts on a bad one.
bool DecodeAttributes(std::string_view packed, std::string_view filter,
                      size_t count, size_t stride, std::string& plain) {
  if (stride % 4 != 0 ||
      meshopt_decodeVertexBuffer(
          plain.data(), count, stride,
          reinterpret_cast<const unsigned char*>(packed.data()),
          packed.size()) != 0) {
    return false;
  }
  if (filter == "OCTAHEDRAL" && stride <= 8) {
    meshopt_decodeFilterOct(plain.data(), count, stride);
  } else if (filter == "EXPONENTIAL") {
    meshopt_decodeFilterExp(plain.data(), count, stride);
  } else {
    return filter.empty() || filter == "NONE";
  }
  return true;
}

bool DecodeIndices(std::string_view packed, bool triangles, size_t count,
                   size_t stride, std::string& plain) {
  using Decode = int (*)(void*, size_t, size_t, const unsigned char*, size_t);
  const Decode decode = triangles ? Decode{meshopt_decodeIndexBuffer}
                                  : Decode{meshopt_decodeIndexSequence};
  return (stride == 2 || stride == 4) && (!triangles || count % 3 == 0) &&
         decode(plain.data(), count, stride,
                reinterpret_cast<const unsigned char*>(packed.data()),
                packed.size()) == 0;
}

}  // namespace

std::optional<size_t> IndexIn(const Json& json) {
  const double number = NumberIn(json, -1);
  if (number < 0 || number > UINT32_MAX || number != std::floor(number)) {
    return std::nullopt;
  }
  return number;
}

double NumberIn(const Json& json, double otherwise) {
  double number = 0;
  return json.get(number) == simdjson::SUCCESS ? number : otherwise;
}

std::string_view TextIn(const Json& json) {
  std::string_view text;
  return json.get(text) == simdjson::SUCCESS ? text : std::string_view();
}

std::vector<Json> ListIn(const Json& json) {
  std::vector<Json> list;
  if (simdjson::dom::array array; json.get(array) == simdjson::SUCCESS) {
    for (const simdjson::dom::element entry : array) {
      list.emplace_back(simdjson::dom::element(entry));
    }
  }
  return list;
}

GlbFile::GlbFile(std::string_view bytes) {
  constexpr size_t kHeaders = 20;
  if (!bytes.starts_with("glTF")) {
    Fail("it is not binary glTF");
  } else if (bytes.size() < kHeaders ||
             Load<uint32_t>(bytes, 8) > bytes.size() ||
             Load<uint32_t>(bytes, 12) > bytes.size() - kHeaders) {
    Fail("it is cut short");
  } else if (Load<uint32_t>(bytes, 4) != 2) {
    Fail("it is not glTF 2");
  }
  if (!status_.ok()) return;
  std::string_view text = bytes.substr(kHeaders, Load<uint32_t>(bytes, 12));
  const std::string_view rest = bytes.substr(kHeaders + text.size());
  if (rest.size() >= 8) binary_ = rest.substr(8, Load<uint32_t>(rest, 0));
  // Some programs pad with zeros.
  while (text.ends_with('\0')) text.remove_suffix(1);
  root_ = parser_.parse(text.data(), text.size());
  if (!root_.is_object()) Fail("its JSON is damaged");
}

void GlbFile::Fail(std::string_view why) {
  status_.Update(absl::InvalidArgumentError(why));
}

bool GlbFile::Spend(size_t bytes) {
  spent_ += bytes;
  if (spent_ > kMostBytesMade) Fail("it is too large once decoded");
  return status_.ok();
}

Json GlbFile::Entry(std::string_view list, const Json& index) {
  return Entry(list, IndexIn(index).value_or(SIZE_MAX));
}

Json GlbFile::Entry(std::string_view list, size_t index) {
  auto found = lists_.find(list);
  if (found == lists_.end()) {
    found = lists_.emplace(list, ListIn(root_[list])).first;
  }
  if (index < found->second.size()) return found->second[index];
  Fail(absl::StrCat("it names one of its ", list, " that it does not have"));
  return simdjson::NO_SUCH_FIELD;
}

std::string_view GlbFile::BytesOf(const Json& range) {
  const size_t offset = IndexIn(range["byteOffset"]).value_or(0);
  const size_t size = IndexIn(range["byteLength"]).value_or(0);
  if (IndexIn(range["buffer"]) != 0 || IsThere(Entry("buffers", 0)["uri"])) {
    Fail("its data is not within the file");
  } else if (offset + size > binary_.size()) {
    Fail("it is cut short");
  }
  return status_.ok() ? binary_.substr(offset, size) : "";
}

std::string GlbFile::Decompress(const Json& compression) {
  const std::string_view packed = BytesOf(compression);
  const size_t count = IndexIn(compression["count"]).value_or(0);
  const size_t stride = std::clamp<size_t>(
      IndexIn(compression["byteStride"]).value_or(0), 1, 256);
  if (!Spend(count * stride)) return "";
  std::string plain(count * stride, 0);
  const std::string_view mode = TextIn(compression["mode"]);
  if (!(mode == "ATTRIBUTES"
            ? DecodeAttributes(packed, TextIn(compression["filter"]), count,
                               stride, plain)
            : DecodeIndices(packed, mode == "TRIANGLES", count, stride,
                            plain))) {
    Fail("its meshopt data is damaged");
  }
  return plain;
}

std::string_view GlbFile::View(const Json& index) {
  const Json view = Entry("bufferViews", index);
  for (const char* name :
       {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    const Json compression = view["extensions"][name];
    if (!IsThere(compression)) continue;
    const auto [entry, added] =
        decompressed_.try_emplace(IndexIn(index).value_or(0));
    if (added) entry->second = Decompress(compression);
    return entry->second;
  }
  return BytesOf(view);
}

// `place` gives the view and the offset, and `form` the type of the components.
std::vector<double> GlbFile::Read(const Json& place, const Json& form,
                                  size_t count, size_t width) {
  const auto* const type = std::ranges::find(
      kComponentTypes, IndexIn(form["componentType"]).value_or(0),
      &ComponentType::code);
  if (type == std::end(kComponentTypes)) {
    Fail("an accessor has an unknown type");
  }
  if (count > kMostVertices) {
    Fail(absl::StrCat("it has over ", kMostTriangles, " triangles"));
  }
  if (!Spend(count * width * sizeof(double)) || count == 0) return {};
  std::vector<double> numbers(count * width);
  if (!IsThere(place["bufferView"])) return numbers;
  const std::string_view bytes = View(place["bufferView"]);
  const size_t offset = IndexIn(place["byteOffset"]).value_or(0);
  const size_t stride =
      IndexIn(Entry("bufferViews", place["bufferView"])["byteStride"])
          .value_or(width * type->size);
  if (offset + (count - 1) * stride + width * type->size > bytes.size()) {
    Fail("an accessor runs past its data");
  }
  if (!status_.ok()) return {};
  const bool normalised = type->full > 0 && form["normalized"].is_bool() &&
                          form["normalized"].get_bool().value_unsafe();
  for (size_t i = 0; i < numbers.size(); ++i) {
    const double number =
        type->load(bytes, offset + i / width * stride + i % width * type->size);
    numbers[i] = normalised ? std::max(number / type->full, -1.0) : number;
  }
  return numbers;
}

std::vector<double> GlbFile::Numbers(const Json& index, size_t width) {
  const Json accessor = Entry("accessors", index);
  if (TextIn(accessor["type"]) !=
      (width == 1 ? "SCALAR" : absl::StrCat("VEC", width))) {
    Fail("an accessor has the wrong type");
  }
  std::vector<double> numbers =
      Read(accessor, accessor, IndexIn(accessor["count"]).value_or(0), width);
  const Json sparse = accessor["sparse"];
  if (!IsThere(sparse)) return numbers;
  const size_t count = IndexIn(sparse["count"]).value_or(0);
  const std::vector<double> places =
      Read(sparse["indices"], sparse["indices"], count, 1);
  const std::vector<double> values =
      Read(sparse["values"], accessor, count, width);
  for (size_t i = 0; status_.ok() && i < count; ++i) {
    if (places[i] >= 0 && (places[i] + 1) * width <= numbers.size()) {
      std::copy_n(&values[i * width], width,
                  &numbers[static_cast<size_t>(places[i]) * width]);
    } else {
      Fail("an accessor runs past its data");
    }
  }
  return numbers;
}

}  // namespace lintel::assets
