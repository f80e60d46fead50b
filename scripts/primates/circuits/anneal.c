/* Simulated annealing on a circuit, by resubstitution. search.py compiles and drives this.
 *
 * A move picks a gate and lists the ways to get its value from the wires that do not depend on it:
 * with no gate, one or two. Each way costs the gates that it adds or keeps alive, and is drawn
 * with probability proportional to exp(-cost / temperature). Every move keeps the outputs.
 *
 * A wire's value is its truth table or, in a linear circuit, the set of inputs that it sums.
 *
 *   anneal SEED MOVES HOT COLD < circuit > the smallest and then shallowest circuit met
 *
 * A circuit is a list of integers: linear, inputs, gates, outputs; each input's value; each gate's
 * operation and two operands; each output's wire. */
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WIRES = 2048, MAX_OUTPUTS = 64, MAX_COST = 66, INDEX_BITS = 13, NONE = -1 };
enum operation { XOR, AND, OR, AND_NOT, COPY };

typedef struct {
    int operation, left, right;
} gate;

/* Operands come before their gate. */
typedef struct {
    int wires;
    gate gates[MAX_WIRES];
    uint64_t values[MAX_WIRES];
    int outputs[MAX_OUTPUTS];
} circuit;

/* One move in the making. Wire number `wires` of the circuit stands for `inner`. */
typedef struct {
    const circuit *circuit;
    uint64_t wanted, care;
    int usable[MAX_WIRES], usable_count;
    uint64_t keeps[MAX_WIRES]; /* the gates, otherwise dead, that using a wire keeps alive */
    double total_weight;
    gate outer, inner;
} move;

static int linear, inputs, outputs;
static double weights[MAX_COST + 1];
static uint64_t random_state;

static uint64_t random_word(void)
{
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return random_state >> 32;
}

static int random_below(int limit)
{
    return (int)(random_word() * (uint64_t)limit >> 32);
}

static uint64_t apply(int operation, uint64_t a, uint64_t b)
{
    return operation == XOR       ? a ^ b
           : operation == AND     ? a & b
           : operation == OR      ? a | b
           : operation == AND_NOT ? a & ~b
                                  : a;
}

/* The usable wires by value. A collision hides a wire for one move, which costs a little choice
 * and saves probing. A stale entry fails the comparison in find(). */
static short by_value[1 << INDEX_BITS];
static bool is_usable[MAX_WIRES];
static uint64_t hash_multiplier;

static size_t slot(uint64_t value)
{
    return (size_t)(value * hash_multiplier >> (64 - INDEX_BITS));
}

static int find(const move *m, uint64_t value)
{
    const int wire = by_value[slot(value & m->care)];
    return ((m->circuit->values[wire] ^ value) & m->care) == 0 && is_usable[wire] ? wire : NONE;
}

/* Finds the usable wires, and the cases in which an output depends on the target. */
static void look_forwards(move *m, int target)
{
    static uint64_t flipped[MAX_WIRES];
    const circuit *c = m->circuit;

    memset(is_usable, true, (size_t)target);
    memset(is_usable + target, false, (size_t)(MAX_WIRES - target));
    for (int w = target + 1; w < c->wires; w++)
        is_usable[w] = is_usable[c->gates[w].left] & is_usable[c->gates[w].right];

    m->care = linear ? UINT64_MAX : 0;
    if (!linear) {
        memcpy(flipped, c->values, (size_t)target * sizeof *flipped);
        flipped[target] = ~c->values[target];
        for (int w = target + 1; w < c->wires; w++) {
            const gate g = c->gates[w];
            flipped[w] = apply(g.operation, flipped[g.left], flipped[g.right]);
        }
        for (int i = 0; i < outputs; i++)
            m->care |= flipped[c->outputs[i]] ^ c->values[c->outputs[i]];
    }
    m->wanted = c->values[target] & m->care;

    int count = 0;
    hash_multiplier = random_state | 1;
    for (int w = 0; w < c->wires; w++) {
        m->usable[count] = w;
        count += is_usable[w];
    }
    for (int i = 0; i < count; i++)
        by_value[slot(c->values[m->usable[i]] & m->care)] = (short)m->usable[i];
    m->usable_count = count;
}

/* Finds the gates that only the target needs. */
static void look_backwards(move *m, int target)
{
    static bool needed[MAX_WIRES];
    const circuit *c = m->circuit;

    memset(needed, false, (size_t)c->wires);
    for (int i = 0; i < outputs; i++)
        needed[c->outputs[i]] = true;
    for (int w = c->wires - 1; w >= inputs; w--)
        if (needed[w] && w != target)
            needed[c->gates[w].left] = needed[c->gates[w].right] = true;

    memset(m->keeps, 0, (size_t)c->wires * sizeof *m->keeps);
    uint64_t bit = 1;
    for (int w = inputs; w < target; w++)
        if (!needed[w]) {
            m->keeps[w] = bit | m->keeps[c->gates[w].left] | m->keeps[c->gates[w].right];
            bit <<= 1;
        }
}

static void offer(move *m, int cost, gate outer, gate inner)
{
    m->total_weight += weights[cost];
    if ((double)random_word() * 0x1p-32 * m->total_weight <= weights[cost]) {
        m->outer = outer;
        m->inner = inner;
    }
}

static void offer_one(move *m, gate g)
{
    const int kept = __builtin_popcountll(m->keeps[g.left] | m->keeps[g.right]);
    offer(m, (g.operation != COPY) + kept, g, g);
}

/* `other` is the operand of `outer` that is not `inner`. */
static void offer_two(move *m, gate outer, int other, gate inner)
{
    const uint64_t *values = m->circuit->values;
    if (find(m, apply(inner.operation, values[inner.left], values[inner.right])) != NONE)
        return;
    const uint64_t kept = m->keeps[other] | m->keeps[inner.left] | m->keeps[inner.right];
    offer(m, 2 + __builtin_popcountll(kept), outer, inner);
}

/* Sums of two wires, and sums of three that include an operand of the target or of its operands. */
static void offer_sums(move *m, int target)
{
    const circuit *c = m->circuit;
    int near = target;
    do
        near = random_below(2) ? c->gates[near].left : c->gates[near].right;
    while (near >= inputs && random_below(2));

    for (int i = 0; i < m->usable_count; i++) {
        const int a = m->usable[i];
        int b = find(m, m->wanted ^ c->values[a]);
        if (b > a)
            offer_one(m, (gate){XOR, a, b});
        b = find(m, m->wanted ^ c->values[a] ^ c->values[near]);
        if (b > a && a != near && b != near) {
            offer_two(m, (gate){XOR, c->wires, near}, near, (gate){XOR, a, b});
            offer_two(m, (gate){XOR, c->wires, a}, a, (gate){XOR, near, b});
            offer_two(m, (gate){XOR, c->wires, b}, b, (gate){XOR, near, a});
        }
    }
}

/* A gate with one operand known: the other must equal `wanted` in the cases of `care`. */
typedef struct {
    gate outer;
    int known;
    uint64_t wanted, care;
} half_gate;

static int list_half_gates(const move *m, half_gate *list)
{
    const int inner = m->circuit->wires;
    const uint64_t ones = m->wanted, zeros = ~m->wanted & m->care;
    int count = 0;
    for (int i = 0; i < m->usable_count; i++) {
        const int w = m->usable[i];
        const uint64_t value = m->circuit->values[w];
        if ((ones & ~value) == 0 && (zeros & ~value) != 0) {
            list[count++] = (half_gate){{AND, w, inner}, w, ones, m->care & value};
            list[count++] = (half_gate){{AND_NOT, w, inner}, w, zeros & value, m->care & value};
        }
        if ((zeros & value) == 0 && (ones & value) != 0)
            list[count++] = (half_gate){{OR, w, inner}, w, ones & ~value, m->care & ~value};
        if ((ones & value) == 0 && (zeros & value) != 0)
            list[count++] = (half_gate){{AND_NOT, inner, w}, w, ones, m->care & ~value};
    }
    return count;
}

/* Every circuit of one or two gates. */
static void offer_all(move *m)
{
    static half_gate halves[3 * MAX_WIRES];
    const int half_count = list_half_gates(m, halves);
    const circuit *c = m->circuit;

    for (int i = 0; i < m->usable_count; i++)
        for (int j = 0; j < i; j++) {
            const int a = m->usable[i], b = m->usable[j];
            const uint64_t x = c->values[a], y = c->values[b];
            const gate gates[] = {
                {XOR, a, b}, {AND, a, b}, {OR, a, b}, {AND_NOT, a, b}, {AND_NOT, b, a}};
            const uint64_t values[] = {x ^ y, x & y, x | y, x & ~y, y & ~x};
            for (int k = 0; k < 5; k++) {
                if ((values[k] & m->care) == m->wanted) {
                    offer_one(m, gates[k]);
                    continue;
                }
                const int other = find(m, m->wanted ^ values[k]);
                if (other != NONE)
                    offer_two(m, (gate){XOR, c->wires, other}, other, gates[k]);
                for (int h = 0; h < half_count; h++)
                    if ((values[k] & halves[h].care) == halves[h].wanted)
                        offer_two(m, halves[h].outer, halves[h].known, gates[k]);
            }
        }
}

/* Copies a wire and all that it needs; `places` says where each wire already copied went. */
static int copy_wire(circuit *to, const circuit *from, int wire, int *places)
{
    if (places[wire] != NONE)
        return places[wire];
    gate g = from->gates[wire];
    g.left = copy_wire(to, from, g.left, places);
    if (g.operation == COPY)
        return places[wire] = g.left;
    g.right = copy_wire(to, from, g.right, places);
    to->gates[to->wires] = g;
    to->values[to->wires] = apply(g.operation, to->values[g.left], to->values[g.right]);
    return places[wire] = to->wires++;
}

/* Copies the live gates in a valid order, and works out their values. */
static void tidy(circuit *to, const circuit *from)
{
    int places[MAX_WIRES];
    for (int w = 0; w <= from->wires; w++)
        places[w] = w < inputs ? w : NONE;
    memcpy(to->values, from->values, (size_t)inputs * sizeof *to->values);
    to->wires = inputs;
    for (int i = 0; i < outputs; i++)
        to->outputs[i] = copy_wire(to, from, from->outputs[i], places);
}

/* Returns whether the circuit changed, in which case it needs tidying. */
static bool resubstitute(circuit *c)
{
    static move m;
    const int target = inputs + random_below(c->wires - inputs);
    const gate old = c->gates[target];

    m.circuit = c;
    m.total_weight = 0;
    look_forwards(&m, target);
    look_backwards(&m, target);
    offer_one(&m, old);
    const int same = find(&m, m.wanted);
    if (same != NONE)
        offer_one(&m, (gate){COPY, same, same});
    else if (c->wires >= MAX_WIRES - 2)
        return false;
    else if (linear)
        offer_sums(&m, target);
    else
        offer_all(&m);
    c->gates[target] = m.outer;
    c->gates[c->wires] = m.inner;
    return memcmp(&old, &m.outer, sizeof old) != 0;
}

static int depth(const circuit *c)
{
    int depths[MAX_WIRES], deepest = 0;
    memset(depths, 0, (size_t)inputs * sizeof *depths);
    for (int w = inputs; w < c->wires; w++) {
        const int left = depths[c->gates[w].left], right = depths[c->gates[w].right];
        depths[w] = 1 + (left > right ? left : right);
        deepest = depths[w] > deepest ? depths[w] : deepest;
    }
    return deepest;
}

static uint64_t read_below(uint64_t limit)
{
    char word[24];
    if (scanf("%23s", word) == 1) {
        const uint64_t number = strtoull(word, NULL, 10);
        if (number < limit)
            return number;
    }
    fputs("the circuit is malformed or too large\n", stderr);
    exit(EXIT_FAILURE);
}

static void read_circuit(circuit *c)
{
    linear = (int)read_below(2);
    inputs = (int)read_below(MAX_WIRES / 2);
    c->wires = inputs + (int)read_below(MAX_WIRES / 2);
    outputs = (int)read_below(MAX_OUTPUTS);
    for (int w = 0; w < inputs; w++)
        c->values[w] = read_below(UINT64_MAX);
    for (int w = inputs; w < c->wires; w++) {
        c->gates[w].operation = (int)read_below(COPY);
        c->gates[w].left = (int)read_below((uint64_t)w);
        c->gates[w].right = (int)read_below((uint64_t)w);
    }
    for (int i = 0; i < outputs; i++)
        c->outputs[i] = (int)read_below((uint64_t)c->wires);
}

/* Only the gates and the outputs: the rest has not changed. */
static void write_circuit(const circuit *c)
{
    for (int w = inputs; w < c->wires; w++)
        printf("%d %d %d\n", c->gates[w].operation, c->gates[w].left, c->gates[w].right);
    for (int i = 0; i < outputs; i++)
        printf("%d ", c->outputs[i]);
    putchar('\n');
}

int main(int argc, char **argv)
{
    static circuit buffers[2], best;
    if (argc != 5) {
        fputs("usage: anneal SEED MOVES HOT COLD\n", stderr);
        return EXIT_FAILURE;
    }
    random_state = strtoull(argv[1], NULL, 10);
    const uint64_t moves = strtoull(argv[2], NULL, 10);
    const double hot = strtod(argv[3], NULL), cold = strtod(argv[4], NULL);

    int now = 0, best_depth = 0;
    read_circuit(&buffers[1]);
    tidy(&buffers[0], &buffers[1]);
    for (uint64_t i = 0; i < moves; i++) {
        if (i % 1024 == 0)
            for (int cost = 0; cost <= MAX_COST; cost++)
                weights[cost] = exp(-cost / (hot + (cold - hot) * (double)i / (double)moves));
        if (resubstitute(&buffers[now])) {
            tidy(&buffers[!now], &buffers[now]);
            now = !now;
        }
        /* The first half of the run does not count, or a good start would often be the result. */
        const circuit *c = &buffers[now];
        if (i <= moves / 2 || c->wires < best.wires ||
            (c->wires == best.wires && depth(c) < best_depth)) {
            if (i < moves / 2)
                continue;
            tidy(&best, c);
            best_depth = depth(c);
        }
    }
    write_circuit(&best);
    return EXIT_SUCCESS;
}
