"""The ground of a fight: squares, facing, walls, fog, routes and moves."""
