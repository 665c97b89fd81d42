#include "server/session/receipts.h"

#include <algorithm>

#include "lintel/v1/service.pb.h"

namespace lintel::server {
namespace {

// The memory that keeping an answer takes beyond its own bytes.
constexpr size_t kOverhead = 64;
constexpr size_t kLargeAnswerBytes = 64 << 10;

}  // namespace

const std::string* Receipts::Find(std::string_view client,
                                  uint64_t sequence) const {
  const auto known = by_id_.find(client);
  if (known == by_id_.end()) return nullptr;
  const auto answer = known->second->answers.find(sequence);
  return answer == known->second->answers.end() ? nullptr : &answer->second;
}

bool Receipts::Forgot(std::string_view client, uint64_t sequence) const {
  const auto known = by_id_.find(client);
  return known != by_id_.end() && sequence <= known->second->forgotten_up_to;
}

void Receipts::Add(const store::Receipt& receipt) {
  if (const auto known = by_id_.find(receipt.client_id());
      known != by_id_.end()) {
    clients_.splice(clients_.end(), clients_, known->second);
  } else {
    const auto added = clients_.insert(clients_.end(), {receipt.client_id()});
    by_id_[added->id] = added;
  }
  Client& client = clients_.back();
  if (receipt.answer().empty()) return ForgetUpTo(receipt.sequence(), client);
  if (client.answers.try_emplace(receipt.sequence(), receipt.answer()).second) {
    bytes_ += receipt.answer().size() + kOverhead;
  }
  if (receipt.answer().size() > kLargeAnswerBytes) {
    large_.emplace_back(client.id, receipt.sequence());
  }
  if (client.answers.size() > kAnswersPerClient) {
    ForgetUpTo(client.answers.begin()->first, client);
  }
  Shrink();
}

void Receipts::Save(store::Record& snapshot) const {
  for (const Client& client : clients_) {
    const auto add = [&](uint64_t sequence, std::string_view answer) {
      store::Receipt& receipt = *snapshot.add_receipts();
      receipt.set_client_id(client.id);
      receipt.set_sequence(sequence);
      receipt.set_answer(answer);
    };
    if (client.forgotten_up_to > 0) add(client.forgotten_up_to, "");
    for (const auto& [sequence, answer] : client.answers) add(sequence, answer);
  }
}

void Receipts::ForgetUpTo(uint64_t sequence, Client& client) {
  client.forgotten_up_to = std::max(client.forgotten_up_to, sequence);
  auto& answers = client.answers;
  while (!answers.empty() && answers.begin()->first <= sequence) {
    bytes_ -= answers.begin()->second.size() + kOverhead;
    answers.erase(answers.begin());
  }
}

void Receipts::DropInverse(const std::string& client, uint64_t sequence) {
  const std::string* const whole = Find(client, sequence);
  v1::ApplyResponse answer;
  if (whole == nullptr || !answer.ParseFromString(*whole)) return;
  answer.clear_inverse();
  answer.set_inverse_bytes(whole->size());
  bytes_ -= whole->size() - answer.ByteSizeLong();
  answer.SerializeAsString().swap(by_id_.at(client)->answers.at(sequence));
}

// The newest answer stays whole, whatever its size.
void Receipts::Shrink() {
  for (; large_.size() > 1 &&
         (bytes_ > kMaxBytes || large_.size() > kMaxBytes / kLargeAnswerBytes);
       large_.pop_front()) {
    DropInverse(large_.front().first, large_.front().second);
  }
  if (clients_.size() > kMaxClients) {
    ForgetUpTo(UINT64_MAX, clients_.front());
    by_id_.erase(clients_.front().id);
    clients_.pop_front();
  }
  for (Client& client : clients_) {
    if (bytes_ <= kMaxBytes) return;
    const size_t kept = &client == &clients_.back() ? 1 : 0;
    while (bytes_ > kMaxBytes && client.answers.size() > kept) {
      ForgetUpTo(client.answers.begin()->first, client);
    }
  }
}

}  // namespace lintel::server
