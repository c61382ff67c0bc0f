#include "ui/inspector/fields.h"

#include "authoring/reparent.h"
#include "core/text.h"
#include "io/assets/footage_file.h"
#include "io/assets/image_file.h"
#include "io/files/file_reference.h"
#include "kinds/all_authoring.h"
#include "sim/behaviour.h"
#include "ui/files/footage_files.h"

#include <QComboBox>
#include <QDirIterator>
#include <QFileDialog>
#include <QStandardPaths>
#include <QWheelEvent>

namespace ember::ui {
namespace {

/// A drop-down list whose entries are worked out only when it opens.
class OptionBox : public QComboBox {
public:
    using Options = std::function<std::vector<std::string>()>;
    using Label = std::function<QString(const std::string&)>;

    OptionBox(Options options, Label label)
        : options_(std::move(options)), label_(std::move(label)) {
        setFocusPolicy(Qt::NoFocus);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setMaxVisibleItems(20);
    }

    std::string value() const { return currentData().toString().toStdString(); }

    void setValue(const std::string& value) {
        if (count() == 0 || value != this->value() || currentText() != label_(value))
            setItems({value}, value);
    }

    void showPopup() override {
        setItems(options_(), value());
        QComboBox::showPopup();
    }

protected:
    /// The wheel scrolls the inspector and changes nothing.
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

private:
    void setItems(const std::vector<std::string>& values, const std::string& current) {
        clear();
        for (const std::string& value : values)
            addItem(label_(value), QString::fromStdString(value));
        setCurrentIndex(findData(QString::fromStdString(current)));
    }

    Options options_;
    Label label_;
};

Field optionField(const PropertyBinding& binding, OptionBox::Options options,
                  OptionBox::Label label,
                  const std::function<void(const std::string&, QWidget*)>& choose = {}) {
    auto* box = new OptionBox(std::move(options), std::move(label));
    const auto refresh = [=] { box->setValue(binding.value().as<std::string>()); };
    QObject::connect(box, &QComboBox::activated, box, [=] {
        if (choose)
            choose(box->value(), box->window());
        else
            binding.set(box->value());
        refresh();
    });
    return {box, refresh};
}

/// An entry of a file's menu that asks for one. No file has such a `path`.
struct BrowseEntry {
    std::string path;
    model::MediaType media;
    const char* label;
    QString filter;
    bool takesSequence = false;
};

const std::vector<BrowseEntry>& browseEntries() {
    static const QString images = fileFilter(QObject::tr("Images"), io::imageExtensions());
    static const std::vector<BrowseEntry> entries{
        {"/", model::MediaType::Image, "Image file…", images},
        {"//", model::MediaType::Image, "Image sequence…", images, true},
        {"///", model::MediaType::Image, "Video file…",
         fileFilter(QObject::tr("Videos"), io::videoExtensions())},
        {"/", model::MediaType::Footage, "Image or video…", {}},
        {"//", model::MediaType::Footage, "Image sequence…", {}},
        {"///", model::MediaType::Footage, "Folder of photographs…", {}},
        {"/", model::MediaType::Sound, "Sound file…",
         "Sounds (*.wav *.aif *.aiff *.flac *.ogg *.opus *.mp3)"},
        {"/", model::MediaType::Mesh, "Mesh file…", "Meshes (*.obj *.ply *.fbx *.gltf *.glb)"},
        {"/", model::MediaType::Rig, "Rig or motion file…",
         "Rigs and motions (*.gltf *.glb *.fbx *.bvh)"},
        {"/", model::MediaType::Environment, "Panorama image…", images},
        {"/", model::MediaType::Markers, "Marker file…", "Markers (*.trc *.c3d)"},
        {"/", model::MediaType::Scene, "Scene file…", "Emberline scenes (*.json)"},
        {"/", model::MediaType::Svg, "SVG file…", "SVG drawings (*.svg)"},
        {"/", model::MediaType::Font, "Font file…", "Fonts (*.ttf *.otf *.ttc)"}};
    return entries;
}

const BrowseEntry* browseEntry(const model::Property& property, const std::string& path) {
    for (const BrowseEntry& entry : browseEntries()) {
        if (entry.media == property.media && entry.path == path)
            return &entry;
    }
    return nullptr;
}

/// The groups that do not contain the active object.
model::ObjectIds possibleSourceGroups(const Session& session) {
    model::ObjectIds groups;
    for (const model::ObjectPtr& object : session.document().objects()) {
        if (object->kind().findTemplate(model::TemplateRole::Group) &&
            !session.document().isInSubtree(session.focus().object, object->id))
            groups.push_back(object->id);
    }
    return groups;
}

/// Sorted by the files' names.
const std::vector<std::string>& installedFontFiles() {
    static const std::vector<std::string> files = [] {
        QMap<QString, std::string> byName;
        for (const QString& folder :
             QStandardPaths::standardLocations(QStandardPaths::FontsLocation)) {
            for (QDirIterator file(folder, {"*.ttf", "*.otf", "*.ttc"}, QDir::Files,
                                   QDirIterator::Subdirectories);
                 file.hasNext();) {
                const QFileInfo info = file.nextFileInfo();
                byName[info.fileName().toLower()] = info.filePath().toStdString();
            }
        }
        return std::vector(byName.begin(), byName.end());
    }();
    return files;
}

} // namespace

Field makeChoiceField(const PropertyBinding& binding) {
    return optionField(
        binding, [=] { return binding.property().options; },
        [=](const std::string& option) { return optionLabel(binding.property(), option); });
}

Field makeReferenceField(const PropertyBinding& binding) {
    const auto options = [=] {
        const Session& session = binding.session();
        const model::Object& active = session.document().at(inspectedObjects(session).back());
        model::ObjectIds ids{""};
        for (const model::ObjectPtr& object : session.document().objects()) {
            const bool makesCycle =
                binding.propertyPath().path() == "parent" &&
                !authoring::canReparent(session.document(), session.selection(), object->id);
            if (object->kind().hasRole(binding.property().role) && !makesCycle &&
                kinds::authoringOf(active).isValidReferenceTarget(session.document(), active,
                                                                  binding.propertyPath(), *object))
                ids.push_back(object->id);
        }
        return ids;
    };
    return optionField(binding, options, [=](const model::ObjectId& id) {
        const model::Object* object = binding.session().document().findReferenced(id);
        const std::string& name = object ? object->displayName() : binding.property().placeholder;
        return name.empty() ? QObject::tr("None") : QString::fromStdString(name);
    });
}

Field makeFileField(const PropertyBinding& binding) {
    const auto options = [=] {
        std::vector<std::string> entries = binding.property().options;
        if (binding.property().media == model::MediaType::Scene)
            std::ranges::move(possibleSourceGroups(binding.session()), std::back_inserter(entries));
        if (const std::string now = binding.value().as<std::string>();
            std::ranges::count(entries, now) == 0)
            entries.push_back(now);
        for (const BrowseEntry& entry : browseEntries()) {
            if (entry.media == binding.property().media)
                entries.push_back(entry.path);
        }
        if (binding.property().media == model::MediaType::Font)
            std::ranges::remove_copy(installedFontFiles(), std::back_inserter(entries),
                                     binding.value().as<std::string>());
        return entries;
    };
    const auto label = [=](const std::string& entry) {
        if (const BrowseEntry* browse = browseEntry(binding.property(), entry))
            return QObject::tr(browse->label);
        if (const model::Object* group = binding.property().media == model::MediaType::Scene
                                             ? binding.session().document().findReferenced(entry)
                                             : nullptr)
            return QString::fromStdString(group->displayName());
        return binding.property().isOption(entry)
                   ? optionLabel(binding.property(), entry)
                   : QFileInfo(QString::fromStdString(entry)).fileName();
    };
    return optionField(binding, options, label, [=](const std::string& entry, QWidget* parent) {
        const BrowseEntry* browse = browseEntry(binding.property(), entry);
        if (!browse) {
            binding.set(entry);
            return;
        }
        const std::string path =
            browse->media == model::MediaType::Footage
                ? chooseFootage(parent, allFootageSourceTypes.at(entry.size() - 1))
                : QFileDialog::getOpenFileName(parent,
                                               browse->takesSequence
                                                   ? QObject::tr("Choose any one of its frames")
                                                   : QObject::tr("Choose a file"),
                                               {}, browse->filter + QObject::tr(";;All files (*)"))
                      .toStdString();
        if (!path.empty())
            binding.set(browse->takesSequence ? io::sequencePatternOf(path) : path);
    });
}

} // namespace ember::ui
