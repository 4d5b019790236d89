"""Damages the link, and sees what the other half makes of it."""


def true_rows(desk):
    stage, columns = desk.stage, desk.grid.columns
    faces = [stage.sheet.text(stage.frame.faces[slot]) for slot in desk.grid.slots]
    return ["".join(faces[at : at + columns]) for at in range(0, len(faces), columns)]


def watch_far_keys(desk):
    """Every key event that the other half takes from the link."""
    events, buffer = [], desk.sim.far.split._uart_buffer
    keyboard, take = desk.sim.far.keyboard, desk.sim.far.keyboard._handle_matrix_report
    keyboard._handle_matrix_report = lambda event: (events.append(event), take(event))
    assert not buffer
    return events
