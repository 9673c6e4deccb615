"""The map of an encounter or a fight: its picture, walls, fog and labels."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QToolButton

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.values import removed
from escarmouche.exchange.maps import MAP_SUFFIXES, read_map
from escarmouche.warhammer.fight.board import map_edits
from escarmouche.warhammer.fight.board.backdrops import aligned, bounds_of, widened
from escarmouche.warhammer.fight.board.battle_map import Backdrop, Caption, MapChange, Point
from escarmouche.warhammer.fight.board.fog import block
from escarmouche.warhammer.fight.board.grid import Square
from escarmouche.warhammer.fight.board.walls import wall_near
from escarmouche.warhammer.fight.encounter import Scene
from escarmouche.warhammer.fight.state import State
from escarmouche_gui.board.board import Board
from escarmouche_gui.board.drawing import Stroke, square_of
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.fields import Field, attribute, setting
from escarmouche_gui.editing.form import Form
from escarmouche_gui.editing.inputs import Flag, Number, Text
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.basics import action, button, label, tip
from escarmouche_gui.widgets.callout import refusing
from escarmouche_gui.widgets.icons import icon
from escarmouche_gui.widgets.waiting import in_background

# How near a click must be, in squares, with a tool in hand and without.
_REACH, _CLOSE_REACH = 0.5, 0.3
_NO_CHANGE = MapChange()


@dataclass(frozen=True, slots=True)
class MapOwner:
    """How an editor stores the changes. `remap` also takes new values for fields of the scene."""

    state: Callable[[], State]
    remap: Callable[[MapChange, dict[str, object]], object]
    set_obstacles: Callable[[Sequence[Square], bool], object]
    tap_ground: Callable[[Square], object] = lambda _: None


class MapEditing:
    def __init__(self, editor: Editor[Any], board: Board, owner: MapOwner) -> None:
        self._editor, self._board, self._owner = editor, board, owner
        self.button, menu = QToolButton(), QMenu(board)
        self.button.setIcon(icon("map-outline", "accent"))
        self.button.setAccessibleName(tr("Map"))
        self.button.setToolTip(tip(tr("Map")))
        self.button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.button.setMenu(menu)
        action(menu, tr("Choose a map…"), self._choose, "image-outline")
        of_the_picture = [
            action(menu, tr("Size and place…"), self._resize, "resize"),
            action(
                menu,
                tr("Remove the picture"),
                lambda: self._attempt(self._place, None),
                "trash-can-outline",
            ),
        ]
        menu.addSeparator()
        action(
            menu, tr("Lay fog everywhere"), lambda: self._attempt(self._cover_all), "weather-fog"
        )
        action(menu, tr("Lift all the fog"), lambda: self._attempt(self._reveal_all), "eye-outline")
        menu.addSeparator()
        action(menu, tr("Print the map to scale…"), self._print, "printer")
        board.drawn.connect(lambda stroke: self._attempt(self._draw, stroke))
        board.tapped.connect(lambda point: self._attempt(self._tap, point))

        def follow(scene: Scene) -> None:
            board.yards_a_square = scene.scale
            for each in of_the_picture:
                each.setEnabled(scene.backdrop is not None)

        editor.watch(follow)

    @property
    def _scene(self) -> Scene:
        return map_edits.map_of(self._editor.document, self._owner.state())

    def _attempt(self, work: Callable[..., object], *arguments: object) -> None:
        with refusing(self._board.viewport()):
            work(*arguments)

    def take_files(self, paths: Sequence[Path]) -> bool:
        if len(paths) > 1 or paths[0].suffix.lower() not in MAP_SUFFIXES:
            return False
        self._load(paths[0])
        return True

    def _choose(self) -> None:
        patterns = " ".join(f"*{each}" for each in MAP_SUFFIXES)
        for path in dialogs.ask_files(self._editor, tr("Map"), f"{tr('Maps')} ({patterns})")[:1]:
            self._load(path)

    def _load(self, path: Path) -> None:
        """A file that has walls replaces those on the board."""
        try:
            if (read := in_background(self._editor, tr("Map"), partial(read_map, path))) is None:
                return
            old = self._owner.state().walls if read.walls else ()
            self._place(read.backdrop, MapChange(removed=old, built=read.walls))
        except InputError as error:
            report = dialogs.Report(self._editor, tr("Map"), tr("Nothing was changed."), [error])
            report.explained_in("warhammer-maps").open()
            return
        self._board.setFocus()
        if read.backdrop and not read.walls:
            self._editor.store.announced.emit(
                tr(
                    "The map is taken to be {width} × {height} squares. If its grid is not the "
                    "board's, press G to align it.",
                    width=round(read.backdrop.width),
                    height=round(read.backdrop.height),
                )
            )

    def _place(self, backdrop: Backdrop | None, change: MapChange = _NO_CHANGE) -> None:
        covered = map_edits.newly_fogged(self._owner.state().fog, self._scene.backdrop, backdrop)
        self._owner.remap(
            replace(change, covered=covered, new_picture=True), {"backdrop": backdrop}
        )

    def _resize(self) -> None:
        width: Field[Backdrop] = attribute(Backdrop, "width", tr("Squares across"), Number())
        fields = [
            Field(width.label, width.get, widened, width.input),
            attribute(Backdrop, "x", tr("Left edge"), Number()),
            attribute(Backdrop, "y", tr("Top edge"), Number()),
        ]

        def store(backdrop: Backdrop, _: str) -> None:
            self._place(backdrop)
            form.show_value(backdrop)

        form, dialog = Form(store, fields), dialogs.Dialog(self._editor, tr("Size and place"))
        form.show_value(self._scene.backdrop)
        advice = label(tr("All three are in squares, and may have decimals."), "muted", wrap=True)
        dialog.lay_out(
            advice, form, buttons=(None, button(tr("Close"), dialog.accept, primary=True))
        )
        dialog.explained_in("warhammer-maps").open()

    def _cover_all(self) -> None:
        if (bounds := bounds_of(self._scene, with_fighters=True)) is None:
            raise InputError(Message("There is no map to cover."))
        self._owner.remap(MapChange(covered=block(*bounds)), {})

    def _reveal_all(self) -> None:
        if runs := self._owner.state().fog.runs:
            self._owner.remap(MapChange(revealed=runs), {})

    def _print(self) -> None:
        from escarmouche.printing.blocks import Part
        from escarmouche.printing.warhammer.maps import to_scale
        from escarmouche_gui.widgets.preview import preview_parts

        whole = self._scene

        def parts(ticked: set[str]) -> list[Part]:
            scene = replace(whole, fog=()) if "fogged" in ticked else whole
            return [Part(scene.name, partial(to_scale, scene), is_to_scale=True)]

        preview_parts(
            self._editor, parts, {"fogged": tr("With what the fog hides")} if whole.fog else {}
        )

    def _tap(self, point: Point) -> None:
        if not self._swing(point, _CLOSE_REACH):
            self._owner.tap_ground(square_of(point))

    def _swing(self, point: Point, reach: float) -> bool:
        if change := map_edits.door_swung(self._owner.state(), point, reach):
            self._owner.remap(change, {})
        return change is not None

    def _draw(self, stroke: Stroke) -> None:
        state, tool, (start, end) = self._owner.state(), stroke.tool, stroke.corners
        if tool == "obstacle":
            self._owner.set_obstacles(stroke.squares, stroke.squares[0] not in state.obstacles)
        elif tool in ("wall", "door", "secret", "window") and start != end:
            self._owner.remap(map_edits.built(state, start, end, tool), {})
        elif tool == "door":
            self._swing(stroke.start, _REACH)
        elif tool == "secret" and (change := map_edits.door_hidden(state, stroke.start, _REACH)):
            self._owner.remap(change, {})
        elif tool == "wall" and (wall := wall_near(state.walls, stroke.start, _REACH)):
            self._owner.remap(MapChange(removed=(wall,)), {})
        elif tool in ("cover", "reveal"):
            first, last = square_of(stroke.start), square_of(stroke.end)
            runs = block(first, last) if stroke.is_dragged else map_edits.room_at(state, first)
            self._owner.remap(
                MapChange(covered=runs) if tool == "cover" else MapChange(revealed=runs), {}
            )
        elif tool == "caption":
            self._write(stroke.start)
        elif tool == "align" and stroke.is_dragged:
            if (backdrop := self._scene.backdrop) is None:
                raise InputError(Message("Drop a picture on the board first."))
            self._place(aligned(backdrop, stroke.start, stroke.end))
            self._board.toggle_tool("align")
            self._board.fit()

    def _write(self, point: Point) -> None:
        captions = self._scene.captions
        near = [at for at, each in enumerate(captions) if math.dist((each.x, each.y), point) < 0.8][
            :1
        ]
        (x, y), old = square_of(point), captions[near[0]] if near else None
        blank = Caption(x + 0.5, y + 0.5, "?")

        def store(text: str, is_secret: bool) -> None:
            new = [replace(old or blank, text=text, secret=is_secret)] if text else []
            scene = self._editor.changed(captions=(*removed(captions, *near), *new))
            self._editor.edit(Message("Write labels"), scene)

        CaptionDialog(
            self._editor, _Wording(old.text, old.secret) if old else _Wording(), store
        ).open()


@dataclass(frozen=True, slots=True)
class _Wording:
    text: str = ""
    secret: bool = False


class CaptionDialog(dialogs.Dialog):
    manual_page = "warhammer-maps"

    def __init__(
        self, parent: Editor[Any], wording: _Wording, store: Callable[[str, bool], object]
    ) -> None:
        super().__init__(parent, tr("Map label"))
        self._wording, self._store = wording, store
        self._form = Form(
            self._take,
            [setting("text", tr("Text"), Text(), hint=tr("Empty it to remove the label."))],
            [setting("secret", tr("Hidden from the players"), Flag())],
        )
        self._form.show_value(wording)
        self.lay_out(
            self._form,
            buttons=(None, self.cancel_button(), self.main_button(tr("OK"), self._finish)),
        )
        self.setMinimumWidth(360)

    def _take(self, wording: _Wording, _: str) -> None:
        self._wording = wording
        self._form.show_value(wording)

    def _finish(self) -> None:
        with refusing(self._form):
            self._store(self._wording.text.strip(), self._wording.secret)
            self.accept()
