#include "ui/export/export_preset_bar.h"

#include "export/job.h"
#include "io/files/files.h"
#include "ui/export/export_defaults.h"
#include "ui/widgets/common_widgets.h"

#include <QComboBox>
#include <QInputDialog>
#include <QPushButton>

namespace ember::ui {

ExportPresetBar::ExportPresetBar(Session& session, const SceneFileController& files,
                                 ExportForm& form)
    : session_(session), files_(files), form_(form), names_(new QComboBox) {
    names_->setObjectName("export.presets");
    names_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(names_, &QComboBox::activated, this, &ExportPresetBar::load);

    QBoxLayout* layout = rowLayout(this);
    layout->addWidget(names_, 1);
    const auto addButton = [&](const QString& text, const char* name,
                               void (ExportPresetBar::*act)()) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, act);
        layout->addWidget(button);
        return button;
    };
    addButton(tr("Save preset…"), "export.savePreset", &ExportPresetBar::save);
    remove_ = addButton(tr("Delete"), "export.deletePreset", &ExportPresetBar::remove);

    connect(&form, &ExportForm::changed, this, &ExportPresetBar::refresh);
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & Session::Edited)
            refresh();
    });
    refresh();
}

/// Fills in the last frame and size, which a preset may leave to the scene.
model::ExportSettings ExportPresetBar::withResolvedDefaults(model::ExportSettings preset) const {
    const model::ExportSettings resolved = exports::ExportJob(session_.snapshot(), preset).settings;
    preset.lastFrame = resolved.lastFrame;
    preset.width = resolved.width;
    preset.height = resolved.height;
    return preset;
}

/// Makes the output path relative to the scene file, if the scene has been saved.
model::ExportSettings ExportPresetBar::withRelativeOutput(model::ExportSettings preset) const {
    if (!files_.path().isEmpty())
        preset.output =
            io::relativePath(io::absolutePath(preset.output, files_.folder()), files_.folder());
    return preset;
}

void ExportPresetBar::load(std::size_t index) {
    form_.setSettings(withResolvedDefaults(session_.settings().exports.at(index)));
}

void ExportPresetBar::save() {
    model::ExportSettings preset = form_.settings();
    const QString suggested = preset.name.empty()
                                  ? exportFormatLabels()[static_cast<int>(preset.format)]
                                  : QString::fromStdString(preset.name);
    const QString name =
        QInputDialog::getText(this, tr("Save preset"), tr("Preset name (saved in the scene):"),
                              QLineEdit::Normal, suggested);
    preset.name = name.trimmed().toStdString();
    if (preset.name.empty())
        return;

    form_.setSettings(preset);
    editPresets(tr("Save export preset"), [&](std::vector<model::ExportSettings>& presets) {
        const auto same = std::find_if(presets.begin(), presets.end(), [&](const auto& other) {
            return other.name == preset.name;
        });
        if (same != presets.end())
            *same = withRelativeOutput(preset);
        else
            presets.push_back(withRelativeOutput(preset));
    });
}

void ExportPresetBar::remove() {
    editPresets(tr("Delete export preset"), [this](std::vector<model::ExportSettings>& presets) {
        presets.erase(presets.begin() + names_->currentIndex());
    });
}

void ExportPresetBar::refresh() {
    const model::ExportSettings shown = withRelativeOutput(withResolvedDefaults(form_.settings()));
    QStringList names;
    int current = -1;
    for (const model::ExportSettings& preset : session_.settings().exports) {
        names.append(QString::fromStdString(preset.name));
        if (preset.name != shown.name)
            continue;
        current = static_cast<int>(names.size()) - 1;
        if (withRelativeOutput(withResolvedDefaults(preset)) != shown)
            names.back() = tr("%1 (changed)").arg(names.back());
    }
    names_->clear();
    names_->setPlaceholderText(names.empty() ? tr("This scene has no presets") : tr("Presets"));
    names_->addItems(names);
    names_->setCurrentIndex(current);
    names_->setEnabled(!names.empty());
    remove_->setEnabled(names_->currentIndex() >= 0);
}

void ExportPresetBar::editPresets(
    const QString& label, const std::function<void(std::vector<model::ExportSettings>&)>& edit) {
    session_.edit(label, [&](model::Document& document) {
        document.modify(model::sceneId, [&](model::Object& scene) {
            edit(scene.stored<model::SceneSettings>().exports);
        });
    });
}

} // namespace ember::ui
