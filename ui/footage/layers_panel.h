#pragma once

#include "ui/session/session.h"

#include <QScrollArea>

namespace ember {

/// The stack of layers, with the front one on top.
class LayersPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit LayersPanel(Session& session);

private:
    /// With an empty id for the 3D scene, if that has no layer of its own.
    ObjectIds stack() const;
    void follow();
    QWidget* makeRow(const ObjectId& id);
    void moveLayer(const ObjectId& id, int rows);

    Session& session_;
    QString structure_;
};

} // namespace ember
