"""The network: sparse inputs, two layers with a skip, a score for each legal action, and a value. It is kernel code.

All its weights are rows of one matrix. A pass keeps its inputs, its legal actions and its layers in a slot, so that
`learn` can go back through it once the outcome is known.
"""

from ...compiler.kernel.machine import Machine
from ...compiler.kernel.memory import row_adder, row_gate, row_multiplier
from ...compiler.kernel.primitives import clear
from ...engine.actions.drafts import Draft
from ...engine.observations.relative import RelativeObserver
from ...engine.observations.tensors import Tensor
from .relations import Relations

UNITS = 64
CONSTANT = UNITS - 1  # this unit of the sum is always 1, which gives the outputs their biases
_FIRST, _SECOND, _BOTH, _SLOT = range(0, 4 * UNITS, UNITS)  # in a slot of `layers`; the outputs read their sum
_OUTER, _INNER, SPARE_LAYERS = 0, UNITS, 2 * UNITS  # the slopes of both layers, which lie before the slots
_VALUE_WEIGHT = 0.5
# A bonus for the mean logarithm of the odds. Unlike that for entropy, it revives an action that has died out.
_BARRIER = 0.2


def layers_for(slots: int) -> int:
    return SPARE_LAYERS + slots * _SLOT


def exp(power: float) -> float:
    """For a power of at most 0, to about six digits."""
    part = max(power, -30) / 256
    result = 1 + part * (1 + part * (0.5 + part / 6))
    for _ in range(8):
        result *= result
    return result


class SparseTensor(Tensor):
    """Lists its entries one after the other."""

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.indices, self.values = machine.buffers.array("input indices"), machine.buffers.reals("input values")
        self.listed = machine.scratch.register("inputs listed")

    def begin(self, start: int, size: int) -> None:
        pass

    def put(self, index: int, value: float) -> None:
        self.indices[self.listed.value] = index
        self.values[self.listed.value] = value
        self.listed.value += value != 0

    def add(self, index: int, value: float) -> None:
        self.put(index, value)


class Network:
    """The rows are for the observation, the legal actions, the second layer, the scores, the relations and the value.

    The legal actions are inputs too, and the last that a pass lists. `odds` has the chance of each at its index.
    """

    def __init__(self, machine: Machine, draft: Draft, slots: int) -> None:
        self.draft, self.inputs, buffers, scratch = draft, SparseTensor(machine), machine.buffers, machine.scratch
        self.observer, self.actions = RelativeObserver(machine, draft, self.inputs), len(draft.actions.names)
        self.relations = Relations(machine, self.observer, slots)
        self.bias_row = self.inputs.part("bias", 1)
        self.legal_row = self.inputs.size
        self.layer_row = self.legal_row + self.actions
        self.score_row = self.layer_row + UNITS + 1
        self.relation_row = self.score_row + self.actions
        self.value_row = self.relation_row + self.relations.count * self.relations.size
        self.rows = self.value_row + 1
        self.most_inputs = self.layer_row + draft.actions.most_in_a_move + 8 * (machine.offers.width + 1) + 1
        self.weights, self.gradient, self.layers = (
            buffers.reals(n, 0, True) for n in ("weights", "gradient", "layers")
        )
        # Over the passes that were learned from: what each row was given, and then what the outputs were given.
        self.input_sums = buffers.reals("input sums", 0, True)
        self.add_to_sums = row_adder(self.input_sums, self.layers, UNITS)
        self.scores, self.odds = buffers.reals("scores"), buffers.reals("odds")
        self.first_input, self.first_legal, self.end = (scratch.array(n, slots) for n in ("input", "legal", "end"))
        self.value, self.active = scratch.reals("value", slots), scratch.array("active units", UNITS)
        self.add_weights = row_adder(self.layers, self.weights, UNITS)
        self.add_gradient = row_adder(self.gradient, self.layers, UNITS)
        self.add_layer = row_adder(self.layers, self.layers, UNITS)
        self.gate = row_gate(self.layers, self.layers, UNITS)
        self.dot = row_multiplier(self.layers, self.weights, UNITS)

    def judge(self, slot: int, seat: int, first_row: int) -> None:
        """The draft of this seat, by the network whose weights start at this row."""
        inputs = self.inputs
        self.first_input[slot] = inputs.listed.value
        self.observer.write(seat, seat, 0)
        self.relations.write(slot, seat)
        inputs.put(self.bias_row, 1)
        self.first_legal[slot] = inputs.listed.value
        for index in range(self.draft.branches.value):
            inputs.put(self.legal_row + self.observer.choices.column(seat, self.draft.legal[index]), 1)
        self.end[slot] = inputs.listed.value
        at = SPARE_LAYERS + slot * _SLOT
        self._forward(slot, at, first_row)
        self.value[slot] = self.dot(at + _BOTH, (first_row + self.value_row) * UNITS)
        for index in range(self.first_legal[slot], self.end[slot]):
            self.scores[index] = self.dot(at + _BOTH, (first_row + self._score_row_of(index)) * UNITS)
        if self._has_relations(slot):
            self._score_relations(slot, at, first_row)
        best = -1e30
        for index in range(self.first_legal[slot], self.end[slot]):
            best = max(best, self.scores[index])
        total = 0.0
        for index in range(self.first_legal[slot], self.end[slot]):
            self.odds[index] = exp(self.scores[index] - best)
            total += self.odds[index]
        for index in range(self.first_legal[slot], self.end[slot]):
            self.odds[index] /= total

    def work_of(self, slot: int) -> int:
        """Of a pass, in units of about the time that one input takes."""
        related = self.relations.size * self.relations.count * (2 + self.end[slot] - self.first_legal[slot])
        return 100 + self.end[slot] - self.first_input[slot] + self._has_relations(slot) * related // 8

    def judge_alone(self, seat: int) -> None:
        """In slot 0, where no earlier pass is kept."""
        self.inputs.listed.value = 0
        self.judge(0, seat, 0)

    def odds_of(self, action: int) -> float:
        """Of a legal action, after `judge_alone`."""
        place = 0
        while self.draft.legal[place] != action:
            place += 1
        return self.odds[self.first_legal[0] + place]

    def _score_row_of(self, index: int) -> int:
        return self.score_row + self._token(index)

    def _token(self, index: int) -> int:
        return self.inputs.indices[index] - self.legal_row

    def _has_relations(self, slot: int) -> int:
        for index in range(self.first_legal[slot], self.end[slot] if self.relations.size else 0):
            if self.relations.is_related[self._token(index)]:
                return 1
        return 0

    def _score_relations(self, slot: int, at: int, first_row: int) -> None:
        relations = self.relations
        for group in range(relations.count):
            cards = relations.cards[slot * relations.count + group]
            for relation in range(relations.size if cards else 0):
                worth = self.dot(
                    at + _BOTH, (first_row + self.relation_row + group * relations.size + relation) * UNITS
                )
                for index in range(self.first_legal[slot], self.end[slot]):
                    self.scores[index] += worth * relations.amount(relation, self._token(index), cards)

    def _forward(self, slot: int, at: int, first_row: int) -> None:
        layers = self.layers
        clear(layers, at, _SLOT)
        for index in range(self.first_input[slot], self.end[slot]):
            self.add_weights(at + _FIRST, (first_row + self.inputs.indices[index]) * UNITS, self.inputs.values[index])
        self.gate(at + _FIRST, at + _FIRST)
        self.add_weights(at + _SECOND, (first_row + self.layer_row + UNITS) * UNITS, 1)
        for index in range(self._list_active(at)):
            active = self.active[index]
            self.add_weights(at + _SECOND, (first_row + self.layer_row + active) * UNITS, layers[at + _FIRST + active])
        self.gate(at + _SECOND, at + _SECOND)
        self.add_layer(at + _BOTH, at + _FIRST, 1)
        self.add_layer(at + _BOTH, at + _SECOND, 1)
        layers[at + _BOTH + CONSTANT] = 1

    def _list_active(self, at: int) -> int:
        """The units of the first layer that are not 0. It takes no branch, since none could be predicted."""
        listed = 0
        for unit in range(UNITS):
            self.active[listed] = unit
            listed += self.layers[at + _FIRST + unit] > 0
        return listed

    def pick(self, slot: int, fraction: float, least_share: float) -> int:
        """The place among the legal actions of one drawn by its odds. Those below a share of the best are left out."""
        least = 0.0
        for index in range(self.first_legal[slot], self.end[slot] if least_share > 0 else 0):
            least = max(least, least_share * self.odds[index])
        total = 0.0
        for index in range(self.first_legal[slot], self.end[slot]):
            total += self.odds[index] * (self.odds[index] >= least)
        left = fraction * total
        picked = 0
        for index in range(self.first_legal[slot], self.end[slot]):
            if left >= 0 and self.odds[index] >= least:
                picked = index - self.first_legal[slot]
                left -= self.odds[index]
        return picked

    def learn(self, slot: int, picked: int, advantage: float, value_error: float, entropy_bonus: float) -> None:
        """Adds the direction in which the weights should move to `gradient`."""
        layers = self.layers
        at = SPARE_LAYERS + slot * _SLOT
        clear(layers, 0, SPARE_LAYERS)
        even_odds = 1 / (self.end[slot] - self.first_legal[slot])
        mean_score = 0.0
        for index in range(self.first_legal[slot], self.end[slot]):
            mean_score += self.odds[index] * self.scores[index]
        for index in range(self.first_legal[slot], self.end[slot]):
            slope = advantage * ((index - self.first_legal[slot] == picked) - self.odds[index])
            slope += entropy_bonus * self.odds[index] * (mean_score - self.scores[index])
            slope += _BARRIER * entropy_bonus * (even_odds - self.odds[index])
            self._learn_output(at, self._score_row_of(index), slope)
            self.scores[index] = slope
        if self._has_relations(slot):
            self._learn_relations(slot, at)
        self._learn_output(at, self.value_row, _VALUE_WEIGHT * value_error)
        self.add_to_sums(self.layer_row, at + _FIRST, 1)
        self.add_to_sums(self.rows, at + _BOTH, 1)
        layers[_OUTER + CONSTANT] = 0
        self.add_layer(_INNER, _OUTER, 1)
        self.gate(_INNER, at + _SECOND)
        self.add_gradient((self.layer_row + UNITS) * UNITS, _INNER, 1)
        for index in range(self._list_active(at)):
            active = self.active[index]
            self.add_gradient((self.layer_row + active) * UNITS, _INNER, layers[at + _FIRST + active])
            layers[_OUTER + active] += self.dot(_INNER, (self.layer_row + active) * UNITS)
        self.gate(_OUTER, at + _FIRST)
        for index in range(self.first_input[slot], self.end[slot]):
            self.add_gradient(self.inputs.indices[index] * UNITS, _OUTER, self.inputs.values[index])
            self.input_sums[self.inputs.indices[index]] += self.inputs.values[index]

    def _learn_relations(self, slot: int, at: int) -> None:
        """`scores` now has the slope of each."""
        relations = self.relations
        for group in range(relations.count):
            cards = relations.cards[slot * relations.count + group]
            for relation in range(relations.size if cards else 0):
                slope = 0.0
                for index in range(self.first_legal[slot], self.end[slot]):
                    slope += self.scores[index] * relations.amount(relation, self._token(index), cards)
                if slope != 0:
                    self._learn_output(at, self.relation_row + group * relations.size + relation, slope)

    def _learn_output(self, at: int, row: int, slope: float) -> None:
        self.add_weights(_OUTER, row * UNITS, slope)
        self.add_gradient(row * UNITS, at + _BOTH, slope)
