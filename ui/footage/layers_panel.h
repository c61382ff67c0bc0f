#pragma once

#include "ui/session/session.h"

#include <QScrollArea>

namespace ember {

/// Lists the stack of layers, with the frontmost at the top.
class LayersPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit LayersPanel(Session& session);

private:
    /// The layers from front to back. An empty id stands for the 3D scene if it has no layer
    /// object.
    ObjectIds stack() const;
    void follow();
    QWidget* makeRow(const ObjectId& id);
    void moveLayer(const ObjectId& id, int rows);

    Session& session_;
    QString structure_;
};

} // namespace ember
