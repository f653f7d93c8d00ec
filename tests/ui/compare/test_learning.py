import numpy as np

from colloc_gui.ui.compare.learner import learner_of
from tests.ui.driving import press, saved_labels


def test_the_queues_learn_from_no_labels_and_a_suggestion_is_never_saved(open_workspace, counts_file, window, settle):
    workspace = open_workspace([counts_file(labelled=False)[0]])
    # No measure can see this rule: it has to be learned from the words.
    truth = {each: int(each.endswith(("1", "2"))) for each in workspace.table["expression"]}
    view = workspace.show_tab("annotate")
    view.choose_queue("likely")
    assert view.walk.row == workspace.table["signed_log_likelihood"].arg_max()
    given = {}
    for count in range(1, 61):
        expression = view.expression.text()
        given[expression] = 3 * truth[expression]
        press(window, str(given[expression]))
        if count % 10 == 0:
            settle()
    unlearned = workspace.table.sort("signed_log_likelihood", descending=True)["expression"][:60]
    assert sum(truth[each] for each in given) > 1.5 * sum(truth[each] for each in unlearned)
    assert len(given) == 60 and {each.queue for each in workspace.project.log} == {"likely"}

    view.choose_queue("uncertain")
    assert view.walk.row == next(row for row in learner_of(workspace).lesson.uncertain if workspace.statuses[row] < 0)
    assert view.remarks.text().startswith("Suggested: ")
    press(window, "S")
    assert saved_labels(workspace) == given
    workspace.trigger("suggest")
    assert view.remarks.text() == ""
    workspace.trigger("suggest")
    workspace.set_blind(True)
    assert view.remarks.text() == ""

    objects = (workspace.table["relation"] == "obj").to_numpy()
    workspace.set_row_filter("Objects", objects)
    assert sorted(learner_of(workspace).order("likely")) == np.flatnonzero(objects).tolist()
