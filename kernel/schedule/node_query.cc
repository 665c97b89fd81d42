#include "kernel/schedule/node_query.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "kernel/scene/spelling.h"
#include "wire/status_macros.h"

namespace lintel {
namespace {

constexpr std::string_view kAnyKind = "Node";
constexpr size_t kLongestQuery = 1024;

std::string_view LastPart(std::string_view name) {
  return name.substr(name.rfind('.') + 1);
}

// Returns the map's key that is spelt most like `word`, with its edit distance.
template <typename Names>
std::pair<size_t, std::string_view> Nearest(std::string_view word,
                                            const Names& names) {
  std::pair<size_t, std::string_view> best = {SIZE_MAX, ""};
  for (const auto& [name, meaning] : names) {
    best = std::min(best, {std::min(EditDistance(word, name),
                                    EditDistance(word, LastPart(name))),
                           name});
  }
  return best;
}

}  // namespace

class NodeQuery::Parser {
 public:
  Parser(const Engine& engine, std::string_view text) : text_(text) {
    const Schema& schema = engine.schema;
    archetypes_[std::string(kAnyKind)] = std::nullopt;
    for (size_t id = 0; id < schema.kind_count(); ++id) {
      const Schema::Kind& kind = schema.kind(id);
      archetypes_[ArchetypeName(kind)] = id;
      for (const auto* types : {&kind.fields, &kind.extensions}) {
        for (const ComponentType& type : *types) {
          components_[std::string(type.name())] = type.id;
        }
      }
    }
    for (const System& system : engine.systems) {
      for (const SystemCard::Output& output : system.card().writes) {
        components_[ComponentName(output.component)] = output.component;
      }
    }
  }

  absl::StatusOr<NodeQuery> Parse() {
    NodeQuery query;
    do {
      Term& term = query.terms_.emplace_back();
      RETURN_IF_ERROR(ReadArchetype(term));
      while (Next() == '+' || Next() == '-') RETURN_IF_ERROR(ReadTest(term));
    } while (Next() == ',' && ++at_);
    if (at_ == text_.size()) return query;
    return Mistake(at_, "expected +, - or a comma; try one before this");
  }

 private:
  // Skips spaces, and returns the next character, or 0 at the end.
  char Next() {
    while (at_ < text_.size() && absl::ascii_isspace(text_[at_])) ++at_;
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  std::string_view ReadWord() {
    Next();
    const size_t start = at_;
    while (at_ < text_.size() && (absl::ascii_isalnum(text_[at_]) ||
                                  text_[at_] == '_' || text_[at_] == '.')) {
      ++at_;
    }
    return text_.substr(start, at_ - start);
  }

  absl::Status ReadArchetype(Term& term) {
    const std::string_view word = ReadWord();
    const auto found = archetypes_.find(word);
    if (found == archetypes_.end()) {
      return Unknown(word, "an archetype", archetypes_,
                     "Wall, or Node for any");
    }
    term.kind = found->second;
    return absl::OkStatus();
  }

  absl::Status ReadTest(Term& term) {
    Test test = {.wanted = text_[at_++] == '+'};
    test.name = ReadWord();
    if (const auto found = components_.find(test.name);
        found != components_.end()) {
      test.component = found->second;
    } else if (!absl::StrContains(test.name, '.') ||
               Nearest(test.name, components_).first <= 2) {
      return Unknown(test.name, "a component", components_, "motion or _Mesh");
    }
    std::erase_if(term.tests,
                  [&](const Test& old) { return old.name == test.name; });
    term.tests.push_back(std::move(test));
    return absl::OkStatus();
  }

  template <typename Names>
  absl::Status Unknown(std::string_view word, std::string_view what,
                       const Names& names, std::string_view example) const {
    if (word.empty()) {
      return Mistake(at_, absl::StrCat("expected ", what, "; try ", example));
    }
    return Mistake(at_ - word.size(),
                   absl::StrCat(word, " is not ", what, "; did you mean ",
                                Nearest(word, names).second, "?"));
  }

  static absl::Status Mistake(size_t at, std::string_view what) {
    return absl::InvalidArgumentError(
        absl::StrCat("query, column ", at + 1, ": ", what));
  }

  const std::string_view text_;
  size_t at_ = 0;
  std::map<std::string, std::optional<KindId>, std::less<>> archetypes_;
  std::map<std::string, ComponentId, std::less<>> components_;
};

absl::StatusOr<NodeQuery> NodeQuery::Parse(const Engine& engine,
                                           std::string_view text) {
  if (text.size() > kLongestQuery) {
    return absl::InvalidArgumentError(
        absl::StrCat("a query may have at most ", kLongestQuery, " bytes"));
  }
  return Parser(engine,
                absl::StripAsciiWhitespace(text).empty() ? kAnyKind : text)
      .Parse();
}

bool NodeQuery::Matches(const Scene& scene, const DerivedStore& derived,
                        Handle node, KindId also) const {
  const auto passes = [&](const Test& test) {
    return test.wanted ==
           (test.component
                ? HasComponent(scene, derived, *test.component, node)
                : scene.node(node)->extensions().contains(test.name));
  };
  return absl::c_any_of(terms_, [&](const Term& term) {
    return (!term.kind || term.kind == node.kind() || term.kind == also) &&
           absl::c_all_of(term.tests, passes);
  });
}

std::string ArchetypeName(const Schema::Kind& kind) {
  if (absl::StrContains(kind.name, '.')) return std::string(kind.name);
  std::string name;
  for (const std::string_view word :
       absl::StrSplit(kind.name, '_', absl::SkipEmpty())) {
    name += absl::ascii_toupper(word.front());
    name += word.substr(1);
  }
  return name;
}

std::string NameInQueries(const Schema& schema, ComponentId component) {
  if (component == IdOf<v1::Node>()) return "node";
  const ComponentType* type = schema.FindType(component);
  return type != nullptr ? std::string(type->name()) : ComponentName(component);
}

}  // namespace lintel
