#include "ui/export/preset_bar.h"

#include "export/job.h"
#include "io/files/files.h"
#include "ui/export/export_choices.h"
#include "ui/widgets/small_widgets.h"

#include <QComboBox>
#include <QInputDialog>
#include <QPushButton>

namespace ember {

PresetBar::PresetBar(Session& session, const SceneFiles& files, ExportForm& form)
    : session_(session), files_(files), form_(form), names_(new QComboBox) {
    names_->setObjectName("export.presets");
    names_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(names_, &QComboBox::activated, this, &PresetBar::load);

    QBoxLayout* layout = rowLayout(this);
    layout->addWidget(names_, 1);
    const auto addButton = [&](const QString& text, const char* name, void (PresetBar::*act)()) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, act);
        layout->addWidget(button);
        return button;
    };
    addButton(tr("Save preset…"), "export.savePreset", &PresetBar::save);
    remove_ = addButton(tr("Delete"), "export.deletePreset", &PresetBar::remove);

    connect(&form, &ExportForm::changed, this, &PresetBar::refresh);
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & Session::Edited)
            refresh();
    });
    refresh();
}

/// Fills in the last frame and size, which a preset may leave to the scene.
ExportSettings PresetBar::spelledOut(ExportSettings preset) const {
    const ExportSettings whole = ExportJob(session_.snapshot(), preset).settings;
    preset.lastFrame = whole.lastFrame;
    preset.width = whole.width;
    preset.height = whole.height;
    return preset;
}

/// Makes the output path relative to the scene file, if the scene has been saved.
ExportSettings PresetBar::portable(ExportSettings preset) const {
    if (!files_.path().isEmpty())
        preset.output = relativePath(absolutePath(preset.output, files_.folder()), files_.folder());
    return preset;
}

void PresetBar::load(std::size_t index) {
    form_.setSettings(spelledOut(session_.settings().exports.at(index)));
}

void PresetBar::save() {
    ExportSettings preset = form_.settings();
    const QString suggested = preset.name.empty() ? formatTitles()[static_cast<int>(preset.format)]
                                                  : QString::fromStdString(preset.name);
    const QString name =
        QInputDialog::getText(this, tr("Save preset"), tr("Preset name (saved in the scene):"),
                              QLineEdit::Normal, suggested);
    preset.name = name.trimmed().toStdString();
    if (preset.name.empty())
        return;

    form_.setSettings(preset);
    editPresets(tr("Save export preset"), [&](std::vector<ExportSettings>& presets) {
        const auto same = std::find_if(presets.begin(), presets.end(), [&](const auto& other) {
            return other.name == preset.name;
        });
        if (same != presets.end())
            *same = portable(preset);
        else if (presets.size() < longestList)
            presets.push_back(portable(preset));
    });
}

void PresetBar::remove() {
    editPresets(tr("Delete export preset"), [this](std::vector<ExportSettings>& presets) {
        presets.erase(presets.begin() + names_->currentIndex());
    });
}

void PresetBar::refresh() {
    const ExportSettings shown = portable(spelledOut(form_.settings()));
    QStringList names;
    int current = -1;
    for (const ExportSettings& preset : session_.settings().exports) {
        names.append(QString::fromStdString(preset.name));
        if (preset.name != shown.name)
            continue;
        current = static_cast<int>(names.size()) - 1;
        if (portable(spelledOut(preset)) != shown)
            names.back() = tr("%1 (changed)").arg(names.back());
    }
    names_->clear();
    names_->setPlaceholderText(names.empty() ? tr("This scene has no presets") : tr("Presets"));
    names_->addItems(names);
    names_->setCurrentIndex(current);
    names_->setEnabled(!names.empty());
    remove_->setEnabled(names_->currentIndex() >= 0);
}

void PresetBar::editPresets(const QString& label,
                            const std::function<void(std::vector<ExportSettings>&)>& edit) {
    session_.edit(label, [&](Document& document) {
        document.modify(sceneId,
                        [&](Object& scene) { edit(scene.stored<SceneSettings>().exports); });
    });
}

} // namespace ember
