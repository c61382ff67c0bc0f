#include "export/encoding_queue.h"

#include "io/files/staged_files.h"

#include <thread>

namespace ember::exports {
namespace {

constexpr std::size_t maxQueuedImageBytes = 160'000'000;

} // namespace

void EncodingQueue::add(std::string path, std::function<std::string()> encode,
                        std::size_t imageBytes) {
    entries_.push_back({std::move(path), std::async(std::launch::async, std::move(encode))});
    const std::size_t capacity = std::min<std::size_t>(std::thread::hardware_concurrency(),
                                                       maxQueuedImageBytes / imageBytes);
    const auto isReady = [](const Entry& entry) {
        return entry.contents.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    };
    while (!entries_.empty() && (entries_.size() > capacity || isReady(entries_.front())))
        writeOldest();
}

void EncodingQueue::writeAll() {
    while (!entries_.empty())
        writeOldest();
}

void EncodingQueue::writeOldest() {
    context_.throwIfCancelled();

    // If this file cannot be written, no later one is.
    std::deque<Entry> entries = std::exchange(entries_, {});
    context_.valueOrThrow(
        io::writeFileCreatingFolder(entries.front().path, entries.front().contents.get()));
    entries.pop_front();
    entries_ = std::move(entries);
    context_.advanceProgress();
}

} // namespace ember::exports
