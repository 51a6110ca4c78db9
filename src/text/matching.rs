//! Shares labels out among parts, at most one to each, and says how sure each pairing is.

/// Messages settle within a few rounds, as a label is near few parts.
const ROUNDS: usize = 30;

/// A label that may belong to a part.
#[derive(Debug, Clone, Copy)]
pub struct Pairing {
    pub label: usize,
    pub part: usize,
    /// How much likelier it is than that both are left alone.
    pub odds: f64,
}

/// The chance of each pairing over all one-to-one matchings, by belief propagation.
pub fn chances(pairings: &[Pairing]) -> Vec<f64> {
    let count = |index: fn(&Pairing) -> usize| pairings.iter().map(index).max().map_or(0, |last| last + 1);
    let totals = |index: fn(&Pairing) -> usize, amounts: &[f64]| {
        let mut totals = vec![1.0; count(index)];
        pairings.iter().zip(amounts).for_each(|(pairing, amount)| totals[index(pairing)] += amount);
        totals
    };
    // A pairing's odds, less what the other labels' claims on its part take away.
    let mut offers: Vec<f64> = pairings.iter().map(|pairing| pairing.odds).collect();
    for _ in 0..ROUNDS {
        let offered = totals(|it| it.label, &offers);
        let assignments: Vec<f64> =
            pairings.iter().zip(&offers).map(|(it, own)| it.odds / (offered[it.label] - own)).collect();
        let claimed = totals(|it| it.part, &assignments);
        offers = pairings.iter().zip(&assignments).map(|(it, own)| it.odds / (claimed[it.part] - own)).collect();
    }
    let offered = totals(|it| it.label, &offers);
    pairings.iter().zip(&offers).map(|(pairing, own)| own / offered[pairing.label]).collect()
}
