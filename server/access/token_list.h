#ifndef LINTEL_SERVER_ACCESS_TOKEN_LIST_H_
#define LINTEL_SERVER_ACCESS_TOKEN_LIST_H_

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "server/access/grant.h"

namespace lintel::server {

// The content of a tokens file, whose lines are:
//
//   token SECRET TENANT view|edit|admin
//   quota TENANT LIMIT=VALUE...
//   # a comment
class TokenList {
 public:
  static constexpr size_t kShortestSecret = 16;

  // Parses a tokens file. An error gives a line's number but never its text,
  // which may hold a secret.
  static absl::StatusOr<TokenList> Parse(std::string_view text);

  // Returns the grant of a listed secret, or nullopt. The time taken does not
  // depend on which secret matches, or on how much of one.
  std::optional<Grant> Find(std::string_view secret) const;
  // Returns the tenant with its quota, or nullopt if it has no token.
  std::optional<Caller> FindTenant(std::string_view tenant) const;

 private:
  using Digest = std::array<unsigned char, 32>;
  using Words = absl::Span<const std::string_view>;

  struct Token {
    Digest digest;
    std::string tenant;
    v1::Right right;
  };

  static Digest DigestOf(std::string_view secret);

  absl::Status AddLine(Words words);
  absl::Status AddToken(Words words);
  absl::Status AddQuota(Words words);
  Caller CallerOf(const std::string& tenant) const;

  std::vector<Token> tokens_;
  std::map<std::string, std::shared_ptr<Quota>> quotas_;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_ACCESS_TOKEN_LIST_H_
