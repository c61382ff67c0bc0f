#pragma once

#include "export/job_context.h"

#include <deque>
#include <future>

namespace ember::exports {

/// Encodes frames on other threads while the next is drawn. The job's own thread writes the files,
/// in order, and reports progress. Files that are still queued when it is destroyed are dropped.
class EncodingQueue {
public:
    explicit EncodingQueue(JobContext& context) : context_(context) {}

    /// `encode` returns the file's contents, and holds an image of `imageBytes`. This waits if the
    /// queue is full.
    void add(std::string path, std::function<std::string()> encode, std::size_t imageBytes);

    void writeAll();

private:
    struct Entry {
        std::string path;
        std::future<std::string> contents;
    };

    void writeOldest();

    JobContext& context_;
    std::deque<Entry> entries_;
};

} // namespace ember::exports
