#ifndef LINTEL_FORMATS_PASCAL_MAPPING_H_
#define LINTEL_FORMATS_PASCAL_MAPPING_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/check.h"
#include "formats/pascal/fields.h"
#include "formats/pascal/objects.h"
#include "google/protobuf/message.h"

namespace lintel::pascal {

// A mapping says how one of Lintel's messages corresponds to a JSON object of
// the Pascal Editor. It is a list of rows, each of which both reads and writes:
//
//   All<v1::Fence>(
//       "post_size",          // The editor's key is "postSize".
//       "bulge=curveOffset",  // The editor has another name for the field.
//       "taper 0..0.85",      // The editor refuses a value outside this range.
//       "diameter in 2..48",  // The editor's unit is inches; or "deg", or "%".
//       Words("floating=baseStyle", {"grounded", "floating"}),
//       Irregular(ReadPath, WritePath));
//
// Rows are read and written in order. They are immutable, so any number of
// threads may use them at once.

// Names a plain field. Its range and its words come from its .proto definition,
// unless they are given here.
struct FieldSpec {
  // "field=key", or only "field" if the key is that name in camel case. The
  // editor's unit may follow, and the range within which a number, or the
  // length of a text, is written.
  std::string_view names;
  // The editor's words for false and true, or for an enum's values from 0. An
  // enum's first word stands for an absent field. By default a flag is true or
  // false, and TYPE_GARAGE_ROLLUP is "garage-rollup".
  std::vector<std::string> words;
  // A number is clamped to this range when it is read, as the editor does when
  // it draws. The default is the `min` and `max` of the field's rule.
  std::optional<std::pair<double, double>> range;
  // Further words for values of an enum. One that is read is written back.
  std::vector<std::pair<std::string_view, int>> synonyms;
};

// Names a flag or an enum for which the editor has words of its own.
inline FieldSpec Words(std::string_view names, std::vector<std::string> words) {
  return {names, std::move(words)};
}

// Names a number that is clamped only from below, or by default not at all. If
// it breaks its rule, the node is disabled when the scene is loaded.
inline FieldSpec Unclamped(std::string_view names, double least = -Box::kFar) {
  return {.names = names, .range = std::pair(least, Box::kFar)};
}

// A field of a message that is the value of one key in the editor's JSON. It
// may be a number, flag, enum, string, point, polygon, size or scale; or a list
// of ratios, vectors or polygons.
class PlainField {
 public:
  // `spec` must name a field of `prototype`.
  PlainField(const google::protobuf::Message& prototype, FieldSpec spec);

  const std::string& key() const { return key_; }

  // Sets the field if the key has a valid value, and leaves it alone otherwise.
  void Read(Fields& fields, google::protobuf::Message& message) const;
  // Writes the field if it is set, or else its default if it has one.
  void Write(const google::protobuf::Message& message, Object& json) const;

 private:
  void ReadWord(Fields& fields, google::protobuf::Message& message) const;
  void ReadNumber(Fields& fields, google::protobuf::Message& message) const;
  void ReadList(Fields& fields, google::protobuf::Message& message) const;
  void ReadRepeated(Fields& fields, google::protobuf::Message& message) const;
  // Returns a value in the editor's unit, and within its limits.
  boost::json::value ForEditor(boost::json::value value) const;

  const google::protobuf::Reflection* values_;
  const google::protobuf::FieldDescriptor* field_;
  std::string key_;
  std::vector<std::string> words_;
  // The enum value of the first word.
  int first_word_ = 0;
  double least_;
  double most_;
  std::vector<std::pair<std::string_view, int>> synonyms_;
  // The editor's unit in Lintel's, and whether that is a length.
  double unit_ = 1;
  bool unit_is_length_ = false;
  std::pair<double, double> limits_ = {-Box::kFar, Box::kFar};
};

// Returns a message's fields as a list: [x, z] for a point, [x, y, z] for a
// size. A polygon gives a list of its points.
boost::json::value ListOf(const google::protobuf::Message& message);

// One row of the mapping of the message `M`. Either function may be null.
template <typename M>
struct Row {
  Row(std::function<void(Fields&, M&)> reader,
      std::function<void(const M&, Object&)> writer)
      : read(std::move(reader)), write(std::move(writer)) {}
  explicit Row(const PlainField& field)
      : Row(std::bind_front(&PlainField::Read, field),
            std::bind_front(&PlainField::Write, field)) {}
  explicit Row(FieldSpec spec)
      : Row(PlainField(M::default_instance(), std::move(spec))) {}
  explicit Row(const char* names) : Row(FieldSpec{names}) {}

  std::function<void(Fields&, M&)> read;
  std::function<void(const M&, Object&)> write;
};

// These three make a row from functions, for what is not a plain field.
template <typename M>
Row<M> Irregular(void (*read)(Fields&, M&), void (*write)(const M&, Object&)) {
  return {read, write};
}
template <typename M>
Row<M> ReadOnly(void (*read)(Fields&, M&)) {
  return {read, nullptr};
}
template <typename M>
Row<M> WriteOnly(void (*write)(const M&, Object&)) {
  return {nullptr, write};
}

// Maps a field that is written as a plain one, but has a reader of its own.
template <typename M>
Row<M> ReadBy(void (*read)(Fields&, std::string_view key, M&), FieldSpec spec) {
  const PlainField field(M::default_instance(), std::move(spec));
  return {
      [=](Fields& fields, M& message) { read(fields, field.key(), message); },
      Row<M>(field).write};
}

// Combines rows, each a Row, a FieldSpec or a field's names, into one.
template <typename M, typename... Rows>
Row<M> All(Rows... given) {
  // The rows are shared, so that copying the result is cheap.
  const auto rows = std::make_shared<const std::vector<Row<M>>>(
      std::vector<Row<M>>{Row<M>(std::move(given))...});
  return {[=](Fields& fields, M& message) {
            for (const Row<M>& row : *rows) {
              if (row.read) row.read(fields, message);
            }
          },
          [=](const M& message, Object& json) {
            for (const Row<M>& row : *rows) {
              if (row.write) row.write(message, json);
            }
          }};
}

// Combines rows that apply only if `applies(message)` is true. When reading, it
// sees the fields that earlier rows have set.
template <typename M, typename Predicate, typename... Rows>
Row<M> If(Predicate applies, Rows... rows) {
  const Row<M> all = All<M>(std::move(rows)...);
  return {[=](Fields& fields, M& message) {
            if (std::invoke(applies, message)) all.read(fields, message);
          },
          [=](const M& message, Object& json) {
            if (std::invoke(applies, message)) all.write(message, json);
          }};
}

// Combines rows that describe details, such as a door's handle. A value that
// cannot be read is ignored with a warning, and does not disable the node.
template <typename M, typename... Rows>
Row<M> Details(Rows... rows) {
  const Row<M> all = All<M>(std::move(rows)...);
  return {[all](Fields& fields, M& message) {
            const bool before = fields.SetLenient(true);
            all.read(fields, message);
            fields.SetLenient(before);
          },
          all.write};
}

// Applies `mapping` to the message in the field `name` of `M`. Reading creates
// that message, and nothing is written if it is absent. Its fields are in the
// object under `key`, or among those of `M` if `key` is null.
template <typename M, typename Part>
Row<M> Nested(std::string_view name, const char* key,
              const Row<Part>& mapping) {
  const auto* const field = M::descriptor()->FindFieldByName(name);
  CHECK(field != nullptr && field->message_type() == Part::descriptor());
  const auto* const values = M::GetReflection();
  return {[=](Fields& fields, M& message) {
            const auto read = [&](Fields& inner) {
              mapping.read(inner, static_cast<Part&>(*values->MutableMessage(
                                      &message, field)));
            };
            key != nullptr ? fields.Object(key, read) : read(fields);
          },
          [=](const M& message, Object& json) {
            if (!values->HasField(message, field)) return;
            mapping.write(
                static_cast<const Part&>(values->GetMessage(message, field)),
                key != nullptr ? ObjectIn(json, key) : json);
          }};
}

// Applies `mapping` to each message of the repeated field `name`, which is the
// list of objects under `key`. Each object gets the "id" that the editor
// requires. Unused fields are written back while the list keeps its length.
template <typename M, typename Part>
Row<M> Each(std::string_view name, const char* key, const Row<Part>& mapping) {
  const auto* const field = M::descriptor()->FindFieldByName(name);
  CHECK(field != nullptr && field->message_type() == Part::descriptor());
  const auto* const values = M::GetReflection();
  return {
      [=](Fields& fields, M& message) {
        fields.Objects(key, [&](Fields& entry) {
          mapping.read(
              entry, static_cast<Part&>(*values->AddMessage(&message, field)));
        });
      },
      [=](const M& message, Object& json) {
        const size_t count = values->FieldSize(message, field);
        if (count == 0) return void(json.erase(key));
        for (int i = 0; boost::json::value& entry : ListIn(json, key, count)) {
          Object& object =
              entry.is_object() ? entry.get_object() : entry.emplace_object();
          mapping.write(static_cast<const Part&>(
                            values->GetRepeatedMessage(message, field, i)),
                        object);
          object.emplace("id", std::to_string(++i));
        }
      }};
}

// Applies `row`, which maps the object under `key`, only if there is one.
template <typename M>
Row<M> IfPresent(const char* key, const Row<M>& row) {
  return {[=](Fields& fields, M& message) {
            if (fields.Peek(key)) row.read(fields, message);
          },
          row.write};
}

// Writes `text` under a key that the editor requires, if nothing else has.
template <typename M>
Row<M> Fallback(const char* key, const char* text) {
  return {nullptr, [=](const M&, Object& json) { json.emplace(key, text); }};
}

// Maps the message's `support`, which overrides what the node stands on. The
// editor names the ground as if it were a slab.
template <typename M>
Row<M> SupportRow() {
  return {[](Fields& fields, M& message) {
            const auto slab = fields.Text("supportSlabId");
            if (slab == "ground") {
              message.mutable_support()->set_ground(true);
            } else if (slab) {
              message.mutable_support()->set_slab(*slab);
            }
            if (const auto offset = fields.Number("supportOffset")) {
              message.mutable_support()->set_offset(*offset);
            }
          },
          [](const M& message, Object& json) {
            const auto& support = message.support();
            if (support.has_slab()) json["supportSlabId"] = support.slab();
            if (support.has_offset()) json["supportOffset"] = support.offset();
            if (support.ground()) json["supportSlabId"] = "ground";
          }};
}

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_MAPPING_H_
