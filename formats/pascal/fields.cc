#include "formats/pascal/fields.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "formats/json/text.h"
#include "formats/json/writer.h"

namespace lintel::pascal {
namespace {

// Why a value could not be parsed. `where` is its index in the field, such as
// "[2][0]".
struct Mismatch {
  std::string where;
  std::string expected;
  Json found;
};

// Returns the value's JSON for a warning, cut to about 40 bytes between UTF-8
// characters.
std::string Describe(Json json) {
  constexpr size_t kLongest = 40;
  std::string text = simdjson::minify(json);
  if (text.size() <= kLongest) return text;
  return absl::StrCat(Truncated(text, kLongest), "...");
}

uint8_t HashOf(std::string_view key) {
  return key.empty() ? 0 : key.size() * 37 + key.front() * 11 + key.back();
}

std::optional<double> ParseNumber(Json json, Mismatch& mismatch) {
  const std::optional<double> number = AsNumber(json);
  if (!number) mismatch = {"", "a number", json};
  return number;
}

// Parses a list with `parse` for each entry. It must have `count` entries,
// unless `count` is 0.
template <typename List, typename Parse>
std::optional<List> ParseList(Json json, size_t count, Parse parse,
                              Mismatch& mismatch) {
  simdjson::dom::array array;
  if (json.get(array) != simdjson::SUCCESS ||
      (count > 0 && array.size() != count)) {
    mismatch = {"", count > 0 ? absl::StrCat("a list of ", count) : "a list",
                json};
    return std::nullopt;
  }
  List list;
  list.reserve(array.size());
  for (const Json entry : array) {
    auto value = parse(entry, mismatch);
    if (!value) {
      mismatch.where = absl::StrCat("[", list.size(), "]", mismatch.where);
      return std::nullopt;
    }
    list.push_back(*std::move(value));
  }
  return list;
}

std::optional<v1::Point> ParsePoint(Json json, Mismatch& mismatch) {
  const auto numbers =
      ParseList<Fields::NumberList>(json, 2, ParseNumber, mismatch);
  if (!numbers) return std::nullopt;
  v1::Point point;
  point.set_x((*numbers)[0]);
  point.set_z((*numbers)[1]);
  return point;
}

std::optional<Vec3> ParseTriple(Json json, Mismatch& mismatch) {
  const auto xyz =
      ParseList<Fields::NumberList>(json, 3, ParseNumber, mismatch);
  if (!xyz) return std::nullopt;
  return Vec3{(*xyz)[0], (*xyz)[1], (*xyz)[2]};
}

std::optional<v1::Polygon> ParsePolygon(Json json, Mismatch& mismatch) {
  const auto points = ParseList<absl::InlinedVector<v1::Point, 8>>(
      json, 0, ParsePoint, mismatch);
  if (!points) return std::nullopt;
  v1::Polygon polygon;
  polygon.mutable_points()->Add(points->begin(), points->end());
  return polygon;
}

}  // namespace

std::optional<Vec3> AsTriple(simdjson::simdjson_result<Json> json) {
  Mismatch ignored;
  return json.error() == simdjson::SUCCESS
             ? ParseTriple(json.value_unsafe(), ignored)
             : std::nullopt;
}

std::string_view TextOf(simdjson::simdjson_result<Json> json) {
  std::string_view text;
  return json.get(text) == simdjson::SUCCESS ? text : std::string_view();
}

std::optional<double> AsNumber(Json json) {
  double number = 0;
  std::string_view text;
  const bool read =
      json.get(number) == simdjson::SUCCESS ||
      (json.get(text) == simdjson::SUCCESS && absl::SimpleAtod(text, &number));
  return read && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

Fields::Fields(simdjson::dom::object object, Problems& problems, double unit,
               std::string path)
    : problems_(problems), unit_(unit), path_(std::move(path)) {
  for (const auto [key, value] : object) {
    fields_.push_back({key, value});
    may_repeat_ |= hashes_[HashOf(key)];
    hashes_[HashOf(key)] = true;
  }
}

// If two fields have the same key, the last is used, as in the editor.
const Fields::Field* Fields::Find(std::string_view key) const {
  if (!hashes_[HashOf(key)]) return nullptr;
  for (auto field = fields_.rbegin(); field != fields_.rend(); ++field) {
    if (!field->Is(key)) continue;
    field->seen = true;
    return &*field;
  }
  return nullptr;
}

std::optional<Json> Fields::Peek(std::string_view key) const {
  const Field* field = Find(key);
  if (field == nullptr || field->value.is_null()) return std::nullopt;
  return field->value;
}

absl::InlinedVector<std::string_view, 32> Fields::Keys() const {
  absl::InlinedVector<std::string_view, 32> keys;
  for (const Field& field : fields_) keys.push_back(field.key);
  return keys;
}

std::vector<std::string_view> Fields::Unseen() const {
  std::vector<std::string_view> keys;
  for (const Field& field : fields_) {
    if (!field.read && !field.seen) keys.push_back(field.key);
  }
  return keys;
}

void Fields::SetRead(std::string_view key, bool read) {
  if (!hashes_[HashOf(key)]) return;
  for (Field& field : fields_) {
    if (field.Is(key)) field.read = read;
  }
}

void Fields::Rename(std::string_view from, std::string_view to) {
  for (Field& field : fields_) {
    if (field.key != from) continue;
    field.key = to;
    hashes_[HashOf(to)] = may_repeat_ = true;
  }
}

void Fields::Complain(std::string_view key, std::string_view expected) {
  if (const std::optional<Json> json = Peek(key)) {
    AddProblem(key, expected, *json, /*fatal=*/false);
  }
}

void Fields::AddProblem(std::string_view key, std::string_view expected,
                        Json found, bool fatal) {
  problems_.push_back({absl::StrCat(path_, key, " must be ", expected,
                                    ", but is ", Describe(found)),
                       fatal && !lenient_});
}

template <typename Parse>
auto Fields::Read(std::string_view key, bool fatal, Parse parse) {
  Mismatch mismatch;
  const Field* const field = Find(key);
  const bool given = field != nullptr && !field->value.is_null();
  auto value = given ? parse(field->value, mismatch) : std::nullopt;
  if (given && !value) {
    AddProblem(absl::StrCat(key, mismatch.where), mismatch.expected,
               mismatch.found, fatal);
  } else if (field != nullptr) {
    field->read = true;
    if (may_repeat_) Skip(key);
  }
  return value;
}

std::optional<double> Fields::Number(std::string_view key) {
  return Read(key, /*fatal=*/true, ParseNumber);
}

std::optional<double> Fields::Within(std::string_view key, double least,
                                     double most) {
  const std::optional<double> number = Number(key);
  return number ? std::clamp(*number, least, most) : number;
}

std::optional<int> Fields::Count(std::string_view key, int most) {
  const std::optional<double> number = Within(key, 1, most);
  return number ? std::optional<int>(std::lround(*number)) : std::nullopt;
}

std::optional<bool> Fields::Flag(std::string_view key) {
  return Read(key, /*fatal=*/false, [](Json json, Mismatch& mismatch) {
    bool flag = false;
    std::string_view text;
    if (json.get(flag) == simdjson::SUCCESS ||
        (json.get(text) == simdjson::SUCCESS &&
         absl::SimpleAtob(text, &flag))) {
      return std::optional(flag);
    }
    mismatch = {"", "true or false", json};
    return std::optional<bool>();
  });
}

std::optional<std::string_view> Fields::Text(std::string_view key) {
  return Read(key, /*fatal=*/false, [](Json json, Mismatch& mismatch) {
    std::string_view text;
    if (json.get(text) == simdjson::SUCCESS) return std::optional(text);
    mismatch = {"", "text", json};
    return std::optional<std::string_view>();
  });
}

std::optional<Fields::NumberList> Fields::Numbers(std::string_view key,
                                                  size_t count) {
  return Read(key, /*fatal=*/true, [count](Json json, Mismatch& mismatch) {
    return ParseList<Fields::NumberList>(json, count, ParseNumber, mismatch);
  });
}

std::optional<Vec3> Fields::Triple(std::string_view key) {
  if (const auto xyz = Numbers(key, 3)) {
    return Vec3{(*xyz)[0], (*xyz)[1], (*xyz)[2]};
  }
  const std::optional<Json> json = Peek(key);
  if (!lenient_ || !json || !json->is_array()) return std::nullopt;
  const auto at = [&](size_t index) {
    Json entry;
    return json->at(index).get(entry) == simdjson::SUCCESS
               ? AsNumber(entry).value_or(0)
               : 0;
  };
  return Vec3{at(0), at(1), at(2)};
}

std::vector<Vec3> Fields::Triples(std::string_view key) {
  const auto parse = [](Json json, Mismatch& mismatch) {
    return ParseList<std::vector<Vec3>>(json, 0, ParseTriple, mismatch);
  };
  return Read(key, /*fatal=*/true, parse).value_or(std::vector<Vec3>());
}

std::optional<v1::Point> Fields::Point(std::string_view key) {
  return Read(key, /*fatal=*/true, ParsePoint);
}

std::optional<v1::Polygon> Fields::Polygon(std::string_view key) {
  return Read(key, /*fatal=*/true, ParsePolygon);
}

std::vector<v1::Polygon> Fields::Polygons(std::string_view key) {
  const auto parse = [](Json json, Mismatch& mismatch) {
    return ParseList<std::vector<v1::Polygon>>(json, 0, ParsePolygon, mismatch);
  };
  return Read(key, /*fatal=*/true, parse).value_or(std::vector<v1::Polygon>());
}

std::optional<int> Fields::Choice(std::string_view key,
                                  absl::Span<const std::string> words) {
  const std::optional<Json> json = Peek(key);
  if (!json) return std::nullopt;
  std::string_view text;
  const auto word = json->get(text) == simdjson::SUCCESS
                        ? std::ranges::find(words, text)
                        : words.end();
  if (word == words.end()) {
    Complain(key, absl::StrJoin(words, " or "));
    return std::nullopt;
  }
  Skip(key);
  return word - words.begin();
}

std::optional<Fields> Fields::Nested(std::string_view key, Json json) {
  if (!json.is_object()) {
    AddProblem(key, "an object", json, /*fatal=*/false);
    return std::nullopt;
  }
  Fields inner(json.get_object(), problems_, unit_,
               absl::StrCat(path_, key, "."));
  inner.lenient_ = lenient_;
  return inner;
}

void Fields::Replace(std::string_view key, std::string json) {
  Skip(key);
  if (!json.empty()) nested_.emplace(key, std::move(json));
}

std::string Fields::Rest() const {
  if (nested_.empty() && std::ranges::all_of(fields_, &Field::read)) return "";
  JsonWriter json;
  json.Open('{');
  for (const Field& field : fields_) {
    if (!field.read) json.Key(field.key).Raw(simdjson::minify(field.value));
  }
  for (const auto& [key, rest] : nested_) json.Key(key).Raw(rest);
  return json.Close('}').text();
}

}  // namespace lintel::pascal
