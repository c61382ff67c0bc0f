#pragma once

#include "ui/session/session.h"

#include <QScrollArea>

namespace ember::ui {

/// Lists the stack of layers, with the frontmost at the top.
class LayersPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit LayersPanel(Session& session);

private:
    /// The layers from front to back. An empty id stands for the 3D scene if it has no layer
    /// object.
    model::ObjectIds layerStack() const;
    void syncWithSession();
    QWidget* makeRow(const model::ObjectId& id);
    void moveLayer(const model::ObjectId& id, int rows);

    Session& session_;
    QString signature_;
};

} // namespace ember::ui
