#ifndef LINTEL_SERVER_ACCESS_TOKEN_LIST_H_
#define LINTEL_SERVER_ACCESS_TOKEN_LIST_H_

#include <array>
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
  // which may hold a secret. `signing_key` keeps each grant's `maker` from
  // revealing anything.
  static absl::StatusOr<TokenList> Parse(std::string_view text,
                                         std::string_view signing_key = "");

  // Returns the grant of a listed secret, or nullopt. The time taken does not
  // depend on which secret matches, or on how much of one.
  std::optional<Grant> Find(std::string_view secret) const;
  // True if a signed token's grant still stands: its tenant has a token, and
  // the token that made it, if it names one, is listed with at least its right.
  bool Upholds(const Grant& grant) const;

  const Quotas& quotas() const { return quotas_; }

 private:
  using Digest = std::array<unsigned char, 32>;
  using Words = absl::Span<const std::string_view>;

  struct Token {
    Digest digest;
    std::string tenant;
    v1::Right right;
    std::string maker;
  };

  static Digest DigestOf(std::string_view secret);

  absl::Status AddLine(Words words);
  absl::Status AddToken(Words words);
  absl::Status AddQuota(Words words);

  std::vector<Token> tokens_;
  Quotas quotas_;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_ACCESS_TOKEN_LIST_H_
