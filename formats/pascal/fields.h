#ifndef LINTEL_FORMATS_PASCAL_FIELDS_H_
#define LINTEL_FORMATS_PASCAL_FIELDS_H_

#include <simdjson.h>

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "kernel/geometry/vector.h"
#include "lintel/v1/geometry.pb.h"

namespace lintel::pascal {

using Json = simdjson::dom::element;

// A field whose value could not be read.
struct Problem {
  // Such as `end[0] must be a number, but is null`.
  std::string description;
  // Whether a shape depends on it, so that a default would mislead.
  bool fatal;
};
using Problems = std::vector<Problem>;

// A finite number, or text that spells one.
std::optional<double> AsNumber(Json json);

// Reads the fields of one JSON object, and keeps those that are not read.
//
// Each reader returns nothing for a field that is missing or null. For one of
// the wrong type it also records a problem, and leaves the field among the
// rest.
class Fields {
 public:
  using NumberList = absl::InlinedVector<double, 4>;

  // `path` leads the names in problems, such as "asset.".
  Fields(simdjson::dom::object object, Problems& problems, double unit,
         std::string path = "");

  // A default length in the file's `unit`, which is converted later with the
  // rest.
  double Metres(double length) const { return length / unit_; }

  // These two leave the field among the rest. Has counts null as present.
  bool Has(std::string_view key) const { return Find(key) != nullptr; }
  std::optional<Json> Peek(std::string_view key) const;

  absl::InlinedVector<std::string_view, 32> Keys() const;

  // Takes a field out of the rest, or puts it back.
  void Skip(std::string_view key) { SetRead(key, true); }
  void Keep(std::string_view key) { SetRead(key, false); }
  void Rename(std::string_view from, std::string_view to);

  // From here on no problem is fatal, and a triple has zero for what it lacks.
  void Forgive() { forgiving_ = true; }
  // Records that a field, if it is there, is not what was `expected`.
  void Complain(std::string_view key, std::string_view expected);

  std::optional<double> Number(std::string_view key);
  // These three bring a number into range, as the editor does when it draws.
  std::optional<double> Within(std::string_view key, double least, double most);
  std::optional<double> Length(std::string_view key) {
    return Within(key, 0, Box::kFar);
  }
  std::optional<int> Count(std::string_view key, int most);
  std::optional<bool> Flag(std::string_view key);
  std::optional<std::string_view> Text(std::string_view key);
  // A list of exactly `count` numbers; of any number, for 0.
  std::optional<NumberList> Numbers(std::string_view key, size_t count);
  std::optional<Vec3> Triple(std::string_view key);
  std::optional<v1::Point> Point(std::string_view key);
  std::optional<v1::Polygon> Polygon(std::string_view key);
  std::vector<v1::Polygon> Polygons(std::string_view key);

  template <typename T>
  std::optional<T> Choice(
      std::string_view key,
      std::initializer_list<std::pair<std::string_view, T>> choices) {
    const std::optional<Json> json = Peek(key);
    std::string_view text;
    if (json && json->get(text) == simdjson::SUCCESS) {
      for (const auto& [name, value] : choices) {
        if (name != text) continue;
        Skip(key);
        return value;
      }
    }
    if (!json) return std::nullopt;
    std::string names;
    for (const auto& [name, value] : choices) {
      names.append(names.empty() ? "" : " or ").append(name);
    }
    Complain(key, names);
    return std::nullopt;
  }

  // Calls `read(Fields&)` on a nested object. What it leaves stays in the rest.
  template <typename Read>
  void Object(std::string_view key, Read read) {
    const std::optional<Json> json = Peek(key);
    if (std::optional<Fields> inner =
            json ? Nested(key, *json) : std::nullopt) {
      read(*inner);
      Replace(key, inner->Rest());
    }
  }

  // The same for each object in a list. If any leaves something, the whole list
  // stays in the rest.
  template <typename Read>
  void Objects(std::string_view key, Read read) {
    const std::optional<Json> json = Peek(key);
    if (!json || !json->is_array()) return Complain(key, "a list");
    bool all_read = true;
    for (const Json entry : json->get_array()) {
      std::optional<Fields> inner = Nested(key, entry);
      if (inner) read(*inner);
      all_read = all_read && inner && inner->Rest().empty();
    }
    SetRead(key, all_read);
  }

  // Puts other JSON in the rest, in place of a field.
  void Replace(std::string_view key, std::string json);

  // The fields not read, as a JSON object; empty if there are none.
  std::string Rest() const;

 private:
  struct Field {
    // The last letter tells most keys of one length apart, without a call.
    bool Is(std::string_view name) const {
      return key.size() == name.size() &&
             (key.empty() || key.back() == name.back()) && key == name;
    }

    std::string_view key;
    Json value;
    bool read = false;
  };

  // Reads a field with `parse(Json, Mismatch&)`.
  template <typename Parse>
  auto Read(std::string_view key, bool fatal, Parse parse);

  const Field* Find(std::string_view key) const;
  void SetRead(std::string_view key, bool read);
  void AddProblem(std::string_view key, std::string_view expected, Json found,
                  bool fatal);
  std::optional<Fields> Nested(std::string_view key, Json json);

  absl::InlinedVector<Field, 32> fields_;
  // The rests of nested objects.
  std::map<std::string, std::string, std::less<>> nested_;
  Problems& problems_;
  double unit_;
  std::string path_;
  bool forgiving_ = false;
};

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_FIELDS_H_
