#ifndef LINTEL_FORMATS_PASCAL_FIELDS_H_
#define LINTEL_FORMATS_PASCAL_FIELDS_H_

#include <simdjson.h>

#include <bitset>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "kernel/geometry/vector.h"
#include "lintel/v1/geometry.pb.h"

namespace lintel::pascal {

using Json = simdjson::dom::element;

// A field whose value could not be read.
struct Problem {
  // What is wrong, such as `end[0] must be a number, but is null`.
  std::string description;
  // True if the node's shape depends on the field. A default would then
  // mislead, so the node is disabled.
  bool fatal;
};
using Problems = std::vector<Problem>;

// Returns the value of a finite number, or of a string such as "0.25".
std::optional<double> AsNumber(Json json);
inline std::optional<double> NumberOf(simdjson::simdjson_result<Json> json) {
  return json.error() == simdjson::SUCCESS ? AsNumber(json.value_unsafe())
                                           : std::nullopt;
}
// Returns the value of a list of three such numbers.
std::optional<Vec3> AsTriple(simdjson::simdjson_result<Json> json);
// Returns the value if it is a string, and "" otherwise.
std::string_view TextOf(simdjson::simdjson_result<Json> json);

// Reads the fields of one JSON object, and tracks which have been read. Rest()
// returns the others, which are stored with the node and written back on
// export.
//
// Each reader returns nullopt for a field that is missing or null. For a field
// of the wrong type it also records a Problem, and leaves the field unread. The
// problem is fatal for numbers and lists of them, unless SetLenient is on.
class Fields {
 public:
  using NumberList = absl::InlinedVector<double, 4>;

  // Problems are appended to `problems`, with `path` (such as "asset.") before
  // each key. `unit` is the file's unit of length, in metres.
  Fields(simdjson::dom::object object, Problems& problems, double unit,
         std::string path = "");

  // Converts a default from metres to the file's unit, because the whole scene
  // is scaled to metres after it is read.
  double Metres(double length) const { return length / unit_; }

  // Has and Peek do not mark the field as read. A null value is present for
  // Has, and absent for Peek.
  bool Has(std::string_view key) const { return Find(key) != nullptr; }
  std::optional<Json> Peek(std::string_view key) const;

  // Like Peek, but the result can be indexed further whether or not it is
  // there.
  simdjson::simdjson_result<Json> operator[](std::string_view key) const {
    std::optional<Json> json = Peek(key);
    if (!json) return simdjson::NO_SUCH_FIELD;
    return *std::move(json);
  }

  absl::InlinedVector<std::string_view, 32> Keys() const;

  // Returns the keys that no reader has asked for, even to Peek.
  std::vector<std::string_view> Unseen() const;

  // Skip marks a field as read. Keep marks it as unread, so that Rest() has it.
  void Skip(std::string_view key) { SetRead(key, true); }
  void Keep(std::string_view key) { SetRead(key, false); }
  void Rename(std::string_view from, std::string_view to);

  // While this is on, no problem is fatal, and Triple gives 0 for an entry that
  // is missing or invalid. Returns the previous setting.
  bool SetLenient(bool lenient) { return std::exchange(lenient_, lenient); }
  // Records that a field, if it is there, is not what was `expected`.
  void Complain(std::string_view key, std::string_view expected);

  std::optional<double> Number(std::string_view key);
  // Within, Length and Count clamp a number, as the editor does when it draws.
  // A length is at least 0, and a count is a whole number from 1 to `most`.
  std::optional<double> Within(std::string_view key, double least, double most);
  std::optional<double> Length(std::string_view key) {
    return Within(key, 0, Box::kFar);
  }
  std::optional<int> Count(std::string_view key, int most);
  std::optional<bool> Flag(std::string_view key);
  std::optional<std::string_view> Text(std::string_view key);
  // Reads a list of exactly `count` numbers, or of any length if `count` is 0.
  std::optional<NumberList> Numbers(std::string_view key, size_t count);
  std::optional<Vec3> Triple(std::string_view key);
  // Reads a list of lists of three numbers.
  std::vector<Vec3> Triples(std::string_view key);
  std::optional<v1::Point> Point(std::string_view key);
  std::optional<v1::Polygon> Polygon(std::string_view key);
  std::vector<v1::Polygon> Polygons(std::string_view key);

  // Returns the index of the field's text in `words`.
  std::optional<int> Choice(std::string_view key,
                            absl::Span<const std::string> words);

  // Calls `read(Fields&)` on the object under `key`. The fields that it does
  // not read appear in Rest() under the same key.
  template <typename Read>
  void Object(std::string_view key, Read read) {
    const std::optional<Json> json = Peek(key);
    if (std::optional<Fields> inner =
            json ? Nested(key, *json) : std::nullopt) {
      read(*inner);
      Replace(key, inner->Rest());
    }
  }

  // Calls `read(Fields&)` on each object in the list under `key`. If any of
  // them has an unread field, the whole list appears in Rest().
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

  // Makes Rest() give `json` for this key, or omit the key if `json` is empty.
  // The first `json` that is not empty stands: later calls for the key do not
  // change it.
  void Replace(std::string_view key, std::string json);

  // Returns the unread fields as a JSON object, or "" if there are none.
  std::string Rest() const;

 private:
  struct Field {
    // Comparing the last letters first rejects most keys without calling
    // memcmp.
    bool Is(std::string_view name) const {
      return key.size() == name.size() &&
             (key.empty() || key.back() == name.back()) && key == name;
    }

    std::string_view key;
    Json value;
    mutable bool read = false;
    mutable bool seen = false;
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
  // The hashes of the keys, which answer most look-ups of a missing key at
  // once.
  std::bitset<256> hashes_;
  // False if no two keys have the same hash, and so none is repeated.
  bool may_repeat_ = false;
  // The unread fields of each nested object, as JSON, by that object's key.
  std::map<std::string, std::string, std::less<>> nested_;
  Problems& problems_;
  double unit_;
  std::string path_;
  bool lenient_ = false;
};

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_FIELDS_H_
