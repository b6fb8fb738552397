"""What the scripts of lessons 3 and 4 draw, in every checked state, against m11 and plain linear algebra."""

import numpy as np
import pytest
from scipy.spatial import ConvexHull

import m11
from m11.explorers import geometry, penalty
from m11.site.run.pictures import read

A, FREE = np.array([[1, 0.3], [0.3, 1.5]]), np.array([2.5, 0.3])


@pytest.fixture
def play(root):
    return lambda explorer: read(explorer, name="fig", docs=root / "docs")[1]


def test_each_ellipse_is_the_level_set_of_the_exact_contact(play):
    zeros = 0
    for state in play(geometry.both_contacts(A, FREE, 1)).states:
        free, t = [state.value["x"], state.value["y"]], state.value["t"]
        for panel, ratio in zip(state, (1, 0 if state.value["other"] == "L₂" else 0.5), strict=True):
            exact, gaps = m11.contact_point(A, free, t, l1_ratio=ratio), panel["ellipse"] - free
            np.testing.assert_allclose(panel["contact"], exact.point, atol=1e-6)
            np.testing.assert_allclose(((gaps @ A) * gaps).sum(axis=1), exact.loss, atol=1e-5)
            np.testing.assert_array_equal(panel["contact"] == 0, abs(exact.point) < 1e-9)
            assert (panel["boule"] >= [panel.xlim[0], panel.ylim[0]]).all()
            assert (panel["boule"] <= [panel.xlim[1], panel.ylim[1]]).all()
            zeros += panel["contact"][1] == 0
    assert zeros > 50


def test_the_message_tells_inside_from_the_edge(play):
    drawn = play(geometry.both_contacts(A, FREE, 1))
    expected = "L₁ : le minimum libre est sur le bord. L₂ : le minimum libre est dans la boule."
    assert drawn.at(x=0.7, y=0.3).message == expected


def test_the_corner_wins_as_often_as_exact_solutions_say(play):
    chart, angles = play(geometry.corner_map(A, FREE, 1, 1.5))[1], np.linspace(0, np.pi, 400, endpoint=False)
    for name, distance, share in [("ici", np.linalg.norm(FREE), 65), ("plus près", 1.5, 39)]:
        minima = distance * np.c_[np.cos(angles), np.sin(angles)]
        hits = [not m11.contact_point(A, free, 1, l1_ratio=1).point.all() for free in minima]
        shown = chart[name][1]
        assert (round(shown), shown) == (share, pytest.approx(100 * np.mean(hits), abs=0.6))


def test_ridge_raises_the_second_weight_along_the_exact_path(play):
    plane, chart = play(geometry.ridge_axes(A, FREE, 1.74))
    assert chart["solution"] == pytest.approx([1.74, 0.352], abs=5e-4)
    radii, weights = chart["trajet"][1:].T
    exact = [m11.contact_point(A, FREE, radius, l1_ratio=0).point[1] for radius in radii]
    np.testing.assert_allclose(weights, exact, atol=1e-5)
    # The strong axis is the ellipse's short one.
    spokes = plane["ellipse"] - FREE
    shortest, strong = spokes[np.linalg.norm(spokes, axis=1).argmin()], plane["axe fort"][1]
    assert abs(shortest @ strong) > 0.99 * np.linalg.norm(shortest) * np.linalg.norm(strong)


def test_a_larger_penalty_gives_a_smaller_ball_that_stays_in_its_frame(play):
    free = np.array([1.6, 0.9])
    drawn = play(penalty.penalty_and_ball(np.array([[1, 0.3], [0.3, 0.8]]), free, 1.2))
    states = sorted(drawn.states, key=lambda state: state.value["lam"])
    radii = [state[1]["boule"].max() for state in states]
    assert (radii[0], radii[-1]) == (pytest.approx(free.sum()), 0)
    assert radii == sorted(radii, reverse=True)
    assert radii[0] < np.abs([*drawn[1].xlim, *drawn[1].ylim]).min()


def test_the_octahedron_is_a_solid_whose_contact_no_vertex_beats(play):
    vertices, places = np.vstack([np.eye(3), -np.eye(3)]), set()
    hull = ConvexHull(vertices)
    for state in play(geometry.octahedron(np.array([1.5, 1.1, 0.3]), 1)).states:
        view = np.array([state[axis][0] for axis in ("w₁", "w₂", "w₃")])
        np.testing.assert_allclose(view.T @ view, np.eye(2), atol=1e-9)
        front = hull.simplices[hull.equations[:, :3] @ np.cross(*view.T) > 0]
        seen = {frozenset((face[k], face[k - 1])) for face in front for k in range(3)}
        for edge in seen:
            assert state.distance("arêtes vues", vertices[list(edge)].mean(axis=0) @ view) < 1e-9
        assert (len(state["arêtes vues"]), len(state["arêtes cachées"])) == (
            2 * len(seen),
            24 - 2 * len(seen),
        )

        free, solution = state.number("Minimum libre"), state.number("Solution")
        assert ((vertices - solution) @ (free - solution)).max() < 0.02  # the readout has two decimals
        places.add((np.count_nonzero(solution == 0), state.message.split()[2]))
    assert places == {(2, "sommet"), (1, "arête"), (0, "face")}
