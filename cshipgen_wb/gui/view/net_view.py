"""A hull's control net in the 3D view, and the mouse on it."""

from __future__ import annotations

from typing import Any, Protocol

import FreeCAD
import FreeCADGui
import numpy as np
from pivy import coin

from ...arrays import Flags, Floats
from ...cad.hull_object import is_hull
from ...cad.kinds import followers
from ...cad.solid import MILLIMETRES
from ...geometry.net.control_net import ControlNet
from . import scene
from .net_scene import Look, net_scene

_PICK_RADIUS = 10
"""Pixels."""
_SLACK = 3
"""Pixels that a click may move and still be a click."""


def _views(document_name: str) -> list[Any]:
    return list(FreeCADGui.getDocument(document_name).mdiViewsOfType("Gui::View3DInventor"))


class Handler(Protocol):
    @property
    def axis(self) -> int: ...

    def pick(self, row: int, column: int, add: bool) -> None: ...

    def drag(self, metres: float) -> None: ...

    def release(self) -> None: ...


class NetView:
    """While it is open the other hulls are out of sight, though their Visibility stays as it is."""

    def __init__(self, hull: Any, handler: Handler) -> None:
        self.hull, self.handler, self._document = hull, handler, hull.Document
        self._document_name = hull.Document.Name
        self.view = _views(self._document_name)[0]
        self.side = 1
        self._grab: tuple[Floats, Floats] | None = None
        self._root = scene.group()
        self.view.getSceneGraph().addChild(self._root)
        self._callbacks = [
            (kind, self.view.addEventCallbackPivy(kind, function))
            for kind, function in (
                (coin.SoMouseButtonEvent.getClassTypeId(), self._button),
                (coin.SoLocation2Event.getClassTypeId(), self._move),
            )
        ]
        others = [other for other in hull.Document.Objects if is_hull(other) and other is not hull]
        self._others = [shown.Name for other in others for shown in (other, *followers(other))]
        self._set_in_sight(self._others, False)
        self.view.fitAll()

    def close(self) -> None:
        """It may be called again, and after the view or the document has gone."""
        callbacks, self._callbacks = self._callbacks, []
        if not callbacks or self._document_name not in FreeCAD.listDocuments():
            return
        if self.view in _views(self._document_name):
            for kind, callback in callbacks:
                self.view.removeEventCallbackPivy(kind, callback)
            self.view.getSceneGraph().removeChild(self._root)
        self._set_in_sight([*self._others, *self._own], True)

    def show(self, net: ControlNet, selected: Flags, look: Look) -> None:
        self._shown = net, selected, look
        self.side, self._placement = self._facing_side(), self.hull.getGlobalPlacement()
        self.poles = net.poles * (1, self.side, 1)
        content = net_scene(net, selected, look, self.side)
        self._root.removeAllChildren()
        self._root.addChild(scene.in_millimetres(self._placement, content))
        self._set_in_sight(self._own, look.surface == "solid")

    def on_screen(self, points: Floats) -> Floats:
        """Pixels (..., 2) from the view's lower left corner, of points in the hull's axes."""
        width, height = (
            self.view.getViewer()
            .getSoRenderManager()
            .getViewportRegion()
            .getViewportSizePixels()
            .getValue()
        )
        volume = self.view.getCameraNode().getViewVolume(width / height)
        if width < height:
            volume.scale(height / width)
        to_world = np.reshape(self._placement.toMatrix().A, (4, 4)).T
        whole = np.concatenate([points * MILLIMETRES, np.ones_like(points[..., :1])], axis=-1)
        clip = whole @ to_world @ np.array(volume.getMatrix().getValue())
        return (clip[..., :2] / clip[..., 3:] + 1) / 2 * (width, height)

    @property
    def holds_a_pole(self) -> bool:
        """Meanwhile the solid must be out of sight, or FreeCAD takes the release to select it."""
        return self._grab is not None

    @property
    def _own(self) -> list[str]:
        alive = self.hull in self._document.Objects
        return [shown.Name for shown in (self.hull, *followers(self.hull))] if alive else []

    def _set_in_sight(self, names: list[str], seen: bool) -> None:
        for owner in filter(None, map(self._document.getObject, names)):
            view = owner.ViewObject
            if not seen:
                view.SwitchNode.whichChild = -1
            elif view.Visibility and view.SwitchNode.whichChild.getValue() < 0:
                view.Visibility = False
                view.Visibility = True

    def _facing_side(self) -> int:
        direction = (
            self.hull.getGlobalPlacement().Rotation.inverted().multVec(self.view.getViewDirection())
        )
        return self.side if self._grab else (-1 if direction.y > 0.02 else 1)

    def _button(self, callback: Any) -> None:
        event = callback.getEvent()
        if event.getButton() != coin.SoMouseButtonEvent.BUTTON1:
            return
        mouse = np.array(event.getPosition().getValue())
        if event.getState() == coin.SoButtonEvent.DOWN:
            distances = np.linalg.norm(self.on_screen(self.poles) - mouse, axis=-1)
            if distances.min() < _PICK_RADIUS:
                row, column = map(int, np.unravel_index(distances.argmin(), distances.shape))
                self._grab, self._moved = (
                    (mouse, self._metres_a_pixel(self.poles[row, column])),
                    False,
                )
                self.handler.pick(row, column, bool(event.wasCtrlDown()))
                callback.setHandled()
        elif self._grab:
            self._grab = None
            callback.setHandled()
            self.handler.release()

    def _move(self, callback: Any) -> None:
        if self._grab:
            travel = np.array(callback.getEvent().getPosition().getValue()) - self._grab[0]
            self._moved = self._moved or np.hypot(*travel) > _SLACK
            if self._moved:
                self.handler.drag(float(travel @ self._grab[1]))
            callback.setHandled()
        elif self._facing_side() != self.side:
            self.show(*self._shown)

    def _metres_a_pixel(self, pole: Floats) -> Floats:
        """How far the pole moves along the handler's axis for a pixel across and a pixel up."""
        step = 1e-3 * float(np.ptp(self.poles[..., 0]))
        axes = (
            self.on_screen(pole + step * np.diag([1, self.side, 1])) - self.on_screen(pole)
        ) / step
        along, scale = axes[self.handler.axis], np.linalg.norm(axes, axis=1).max()
        # Seen end on, an axis has no direction on the screen, and moving up stands in for it.
        return (
            along / (along @ along) if np.hypot(*along) > 0.25 * scale else np.array([0, 1 / scale])
        )
