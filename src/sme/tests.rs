use proptest::prelude::*;
use serde_json::{Value, from_value, json};

use super::*;

fn analogies(base: Value, target: Value, vocabulary: Value) -> crate::Result<Vec<Analogy>> {
    let options = from_value(json!({ "vocabulary": vocabulary })).unwrap();
    find_analogies(&from_value::<Vec<Formula>>(base).unwrap(), &from_value::<Vec<Formula>>(target).unwrap(), &options)
}

fn entities(analogy: &Analogy) -> Vec<String> {
    let mut pairs: Vec<_> = analogy.entities.iter().map(|(base, target)| format!("{base}={target}")).collect();
    pairs.sort();
    pairs
}

#[test]
fn a_deep_system_beats_shared_attributes_and_carries_its_inferences_over() {
    let harder = json!(["greater", ["force", "tractor"], ["force", "mule"]]);
    let base = json!([["cause", harder, ["drags", "tractor", "mule", "rope"]], ["red", "tractor"], ["long", "rope"]]);
    let target = json!([["greater", ["voltage", "mains"], ["voltage", "cell"]], ["red", "cell"]]);
    let found = analogies(base, target, json!({ "force": { "function": true }, "voltage": { "function": true } }));
    let [best] = &found.unwrap()[..] else { panic!("one mapping is far ahead") };
    assert_eq!(entities(best), ["mule=cell", "tractor=mains"]);
    // By hand: the relation, two functions that gain 8 times its score, and two entities that gain 8 times theirs.
    let function = 0.0002 + 8.0 * 0.0005;
    assert!((best.score - (0.0005 + 2.0 * function + 2.0 * 8.0 * function)).abs() < 1e-12);
    let higher = json!(["greater", ["voltage", "mains"], ["voltage", "cell"]]);
    let expected = json!([["cause", higher, ["drags", "mains", "cell", { "placeholder": "rope" }]], ["red", "mains"]]);
    assert_eq!(json!(best.inferences), expected);
}

#[test]
fn functions_pair_one_to_one_and_only_under_a_parent() {
    let functions = json!({ "f": { "function": true }, "g": { "function": true }, "h": { "function": true } });
    assert_eq!(analogies(json!([["f", "a"]]), json!([["g", "x"]]), functions.clone()).unwrap(), []);
    let (base, target) = (json!([["p", ["f", "a"]], ["q", ["f", "b"]]]), json!([["p", ["g", "x"]], ["q", ["h", "y"]]]));
    let found = analogies(base, target, functions).unwrap();
    assert_eq!(found.iter().map(entities).collect::<Vec<_>>(), [["a=x"], ["b=y"]]);
}

#[test]
fn a_ubiquitous_predicate_needs_a_parent() {
    let common = || json!({ "is": { "ubiquitous": true } });
    assert_eq!(analogies(json!([["is", "a"]]), json!([["is", "x"]]), common()).unwrap(), []);
    let found = analogies(json!([["not", ["is", "a"]]]), json!([["not", ["is", "x"]]]), common()).unwrap();
    assert_eq!(entities(&found[0]), ["a=x"]);
}

#[test]
fn the_arguments_of_a_root_that_fails_still_match() {
    let base = json!([["cause", ["push", "a", "b"], ["fall", "a"]]]);
    let found = analogies(base, json!([["cause", ["push", "x", "y"], ["fall", "y"]]]), json!({})).unwrap();
    assert_eq!(json!(found[0].expressions), json!([[["push", "a", "b"], ["push", "x", "y"]]]));
}

#[test]
fn a_symmetric_relation_matches_both_ways_round() {
    let symmetric = json!({ "near": { "symmetric": true } });
    let found = analogies(json!([["near", "a", "b"]]), json!([["near", "x", "y"]]), symmetric).unwrap();
    assert_eq!(found.iter().map(entities).collect::<Vec<_>>(), [["a=x", "b=y"], ["a=y", "b=x"]]);
}

#[test]
fn other_matches_decide_a_large_commutative_set() {
    let names = |prefix: &'static str| (0..40).map(move |number| format!("{prefix}{number}"));
    let set = |members: Vec<String>| json!([vec!["set".to_string()], members].concat());
    let base = json!([set(names("a").collect()), ["odd", "a3"]]);
    let target = json!([set(names("x").collect()), ["odd", "x31"]]);
    let best = &analogies(base, target, json!({ "set": { "commutative": true } })).unwrap()[0];
    assert!(entities(best).contains(&"a3=x31".to_string()));
    assert_eq!(best.entities.len(), 40);
    assert!((best.similarity - 1.0).abs() < 1e-9);
}

#[test]
fn malformed_and_oversized_cases_are_refused() {
    let code = |facts: Value| analogies(facts.clone(), facts, json!({})).unwrap_err().code();
    assert_eq!(code(json!(["bare"])), "invalid-argument");
    assert_eq!(code(json!([["p", []]])), "invalid-argument");
    assert_eq!(code(json!([(0..40).fold(json!("a"), |inner, _| json!(["not", inner]))])), "too-large");
    assert_eq!(code((0..3000).map(|number| json!(["p", format!("e{number}")])).collect()), "too-large");
}

const ENTITIES: usize = 5;
type Facts = Vec<(u32, usize, usize)>;

/// Predicate 0 is symmetric, 1 and 2 are ordered, and 3 wraps a fact of predicate 1.
fn describe(facts: &Facts, rename: impl Fn(Item) -> Item) -> Description {
    let predicate = |id| Predicate { id, declaration: Declaration { commutative: id == 0, ..Declaration::default() } };
    let mut builder = DescriptionBuilder::new(ENTITIES);
    for &(id, a, b) in facts {
        let fact = builder.add(predicate(if id == 3 { 1 } else { id }), &[rename(a), rename(b)]);
        if id == 3 {
            builder.add(predicate(3), &[fact]);
        }
    }
    builder.build()
}

fn facts() -> impl Strategy<Value = Facts> {
    prop::collection::vec((0..4u32, 0..ENTITIES, 0..ENTITIES), 1..14)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(7), ..ProptestConfig::default() })]

    #[test]
    fn every_mapping_is_one_to_one_and_keeps_its_arguments(base in facts(), target in facts()) {
        let (base, target) = (describe(&base, |it| it), describe(&target, |it| it));
        for mapping in map(&base, &target, &Parameters::default()).unwrap() {
            let targets: std::collections::HashSet<_> = mapping.pairs().map(|pair| pair.1).collect();
            prop_assert_eq!(targets.len(), mapping.pairs().count());
            for (left, right) in mapping.pairs().filter_map(|(b, t)| base.expression(b).zip(target.expression(t))) {
                let mut mapped: Vec<_> = left.arguments.iter().filter_map(|&it| mapping.target_of(it)).collect();
                if left.predicate.declaration.commutative && mapped != right.arguments {
                    mapped.reverse();
                }
                prop_assert_eq!((left.predicate, &mapped), (right.predicate, &right.arguments));
            }
        }
    }

    #[test]
    fn a_renamed_and_reordered_copy_matches_in_full(facts in facts(), shift in 0..ENTITIES) {
        let base = describe(&facts, |it| it);
        let target = describe(&facts.into_iter().rev().collect(), |it| (it + shift) % ENTITIES);
        let best = &map(&base, &target, &Parameters::default()).unwrap()[0];
        prop_assert!((best.similarity(&base, &target, &Parameters::default()) - 1.0).abs() < 1e-9);
    }
}

#[test]
fn a_fact_is_as_probable_as_it_is_common_and_a_rare_one_is_dropped() {
    let usual = vec![(3, 0, 1), (2, 1, 2)];
    let mut generalization = Generalization::new(describe(&[&usual[..], &[(0, 2, 3)]].concat(), |it| it));
    let mut add_usual = || {
        let case = describe(&usual, |it| ENTITIES - 1 - it);
        let mapping = &map(&generalization.description, &case, &Parameters::default()).unwrap()[0];
        generalization.assimilate(&case, mapping);
        Vec::from_iter(generalization.description.expressions().map(|(_, it)| (it.probability * 100.0).round()))
    };
    assert_eq!(add_usual(), [100.0, 100.0, 100.0, 50.0]);
    assert_eq!(add_usual(), [100.0, 100.0, 100.0, 33.0]);
    assert_eq!((0..3).map(|_| add_usual()).last().unwrap(), [100.0; 3]);
}
