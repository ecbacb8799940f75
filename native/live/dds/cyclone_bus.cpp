#include <dds/dds.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <stdexcept>
#include <thread>

#include "native/live/dds/raw_type.h"

namespace stillmap::live {
namespace {

constexpr int kPublishedHistory = 10;  // messages that a subscriber may ask for again

dds_return_t checked(dds_return_t result, const std::string& action) {
  if (result < 0) throw std::runtime_error("Cyclone DDS cannot " + action + " (" + dds_strretcode(result) + ").");
  return result;
}

// How ROS spells its names in DDS.
std::string dds_topic(const std::string& topic) { return "rt" + topic; }
std::string dds_type(const std::string& type) {
  return type.substr(0, type.find('/')) + "::msg::dds_::" + type.substr(type.rfind('/') + 1) + '_';
}

using Qos = std::unique_ptr<dds_qos_t, decltype(&dds_delete_qos)>;
Qos new_qos() { return {dds_create_qos(), dds_delete_qos}; }

/// What a publisher offers, as far as it is of use.
struct Delivery {
  dds_reliability_kind_t reliability = DDS_RELIABILITY_BEST_EFFORT;
  dds_durability_kind_t durability = DDS_DURABILITY_VOLATILE;

  Delivery(const dds_qos_t* offered, Input input) {
    dds_qget_reliability(offered, &reliability, nullptr);
    if (input == Input::kTfStatic) dds_qget_durability(offered, &durability);
    durability = std::min(durability, DDS_DURABILITY_TRANSIENT_LOCAL);
  }

  bool operator==(const Delivery&) const = default;
};

/// Deleting a domain deletes all that it holds.
struct Domain {
  dds_entity_t handle;
  ~Domain() { dds_delete(handle); }
};

/// A reliable subscriber never hears a best-effort publisher, and a best-effort one loses large clouds that a reliable
/// publisher would send again. So this subscribes when a publisher appears, in the way that it offers.
class CycloneBus : public Bus {
 public:
  explicit CycloneBus(const BusOptions& options)
      : options_(options),
        domain_{checked(dds_create_domain(options.domain, options.configuration.c_str()), "start")},
        participant_(checked(dds_create_participant(options.domain, nullptr, nullptr), "join the domain")),
        waitset_(checked(dds_create_waitset(participant_), "wait")),
        publishers_(watch(dds_create_reader(participant_, DDS_BUILTIN_TOPIC_DCPSPUBLICATION, nullptr, nullptr))) {
    checked(dds_waitset_attach(waitset_, waitset_, 0), "wait");
    for (const Publication& publication : options.publications) advertise(publication);
    thread_ = std::thread([this] { listen(); });
  }

  ~CycloneBus() override {
    is_closing_ = true;
    dds_waitset_set_trigger(waitset_, true);
    thread_.join();
  }

  void publish(Output output, Bytes cdr) override {
    const auto [writer, type] = writers_.at(output);
    while (cdr.size() % 4 != 0) cdr.push_back(0);
    checked(dds_writecdr(writer, make_raw_sample(type, SDK_DATA, std::move(cdr))), "publish");
  }

 private:
  struct Reader {
    dds_entity_t handle;
    Input input;
    Delivery delivery;
  };

  [[nodiscard]] std::pair<dds_entity_t, const ddsi_sertype*> make_topic(const std::string& name,
                                                                        const std::string& type_name) const {
    ddsi_sertype* type = make_raw_type(dds_type(type_name));
    const dds_entity_t topic =
        dds_create_topic_sertype(participant_, dds_topic(name).c_str(), &type, nullptr, nullptr, nullptr);
    return {checked(topic, "create " + name), type};
  }

  void advertise(const Publication& publication) {
    const Qos qos = new_qos();
    dds_qset_reliability(qos.get(), DDS_RELIABILITY_RELIABLE, DDS_SECS(1));
    dds_qset_history(qos.get(), DDS_HISTORY_KEEP_LAST, kPublishedHistory);
    dds_qset_writer_data_lifecycle(qos.get(), false);
    const std::string user_data = "typehash=" + publication.type_hash + ';';
    dds_qset_userdata(qos.get(), user_data.data(), user_data.size());
    const auto [topic, type] = make_topic(publication.topic, publication.type);
    const dds_entity_t writer = dds_create_writer(participant_, topic, qos.get(), nullptr);
    writers_[publication.output] = {checked(writer, "publish " + publication.topic), type};
    checked(dds_set_status_mask(writer, DDS_PUBLICATION_MATCHED_STATUS), "wait");
    checked(dds_waitset_attach(waitset_, writer, 0), "wait");
  }

  [[nodiscard]] dds_entity_t watch(dds_entity_t reader) const {
    checked(dds_waitset_attach(waitset_, dds_create_readcondition(checked(reader, "subscribe"), DDS_ANY_STATE), 0),
            "wait");
    return reader;
  }

  void subscribe(const Subscription& wanted, const dds_builtintopic_endpoint_t& publisher) {
    if (publisher.type_name != dds_type(wanted.type)) {
      options_.warn(wanted.topic + " has a publisher of " + publisher.type_name + ", not of " + wanted.type + '.');
      return;
    }
    const Delivery delivery(publisher.qos, wanted.input);
    const auto suits = [&](const Reader& reader) {
      return reader.input == wanted.input && reader.delivery == delivery;
    };
    if (std::ranges::any_of(readers_, suits)) return;

    const Qos qos = new_qos();
    dds_qset_reliability(qos.get(), delivery.reliability, 0);
    dds_qset_durability(qos.get(), delivery.durability);
    dds_qset_history(qos.get(), DDS_HISTORY_KEEP_ALL, 0);  // the inbox does the dropping, and counts it
    void* type_hash = nullptr;
    if (std::size_t size = 0; dds_qget_userdata(publisher.qos, &type_hash, &size))
      dds_qset_userdata(qos.get(), type_hash, size);
    dds_free(type_hash);
    const dds_entity_t topic = make_topic(wanted.topic, wanted.type).first;
    readers_.push_back({watch(dds_create_reader(participant_, topic, qos.get(), nullptr)), wanted.input, delivery});
  }

  void meet_publishers() {
    dds_sample_info_t info;
    for (void* sample = nullptr; dds_take(publishers_, &sample, &info, 1, 1) > 0; sample = nullptr) {
      const auto& publisher = *static_cast<const dds_builtintopic_endpoint_t*>(sample);
      for (const Subscription& wanted : options_.subscriptions) {
        try {
          if (info.valid_data && publisher.topic_name == dds_topic(wanted.topic)) subscribe(wanted, publisher);
        } catch (const std::runtime_error& error) {
          options_.warn(error.what());
        }
      }
      dds_return_loan(publishers_, &sample, 1);
    }
  }

  /// What is published before a subscriber is found never reaches it.
  void announce_subscribers() const {
    for (const Publication& publication : options_.publications) {
      dds_publication_matched_status_t status{};
      dds_get_publication_matched_status(writers_.at(publication.output).first, &status);
      if (status.total_count_change > 0)
        options_.note("Subscribers on " + publication.topic + ": " + std::to_string(status.current_count) + '.');
    }
  }

  /// Where publishers differ, a reader also hears those that offer more than it asks, and which have their own.
  static bool is_for_another(const Reader& reader, dds_instance_handle_t sender) {
    const std::unique_ptr<dds_builtintopic_endpoint_t, decltype(&dds_builtintopic_free_endpoint)> publisher(
        dds_get_matched_publication_data(reader.handle, sender), dds_builtintopic_free_endpoint);
    return publisher && Delivery(publisher->qos, reader.input) != reader.delivery;
  }

  void take_one(const Reader& reader) const {
    ddsi_serdata* taken = nullptr;
    dds_sample_info_t info;
    if (dds_takecdr(reader.handle, &taken, 1, &info, DDS_ANY_STATE) <= 0) return;
    if (info.valid_data && !is_for_another(reader, info.publication_handle)) {
      const auto* sample = static_cast<const RawSample*>(taken);
      options_.receive({reader.input, sample->cdr, sample->made});
    }
    ddsi_serdata_unref(taken);
  }

  void listen() {
    while (dds_waitset_wait(waitset_, nullptr, 0, DDS_INFINITY) >= 0 && !is_closing_) {
      meet_publishers();
      announce_subscribers();
      for (const Reader& reader : readers_) take_one(reader);
    }
  }

  BusOptions options_;
  Domain domain_;
  dds_entity_t participant_;
  dds_entity_t waitset_;
  dds_entity_t publishers_;  // tells of each one in the domain
  std::map<Output, std::pair<dds_entity_t, const ddsi_sertype*>> writers_;
  std::vector<Reader> readers_;
  std::atomic<bool> is_closing_ = false;
  std::thread thread_;
};

}  // namespace
}  // namespace stillmap::live

stillmap::live::Bus* stillmap_open_bus(const stillmap::live::BusOptions& options) {
  return new stillmap::live::CycloneBus(options);
}
