//! The domain that corrections imply. A corrected drawing stays in it, whatever a later reading prefers.

use kurbo::{Point, Rect};

use super::{Edit, filter_by_region, get_plain_line_kind, kinds, place};
use crate::domains::are_rivals;
use crate::figure::{self, Figure};
use crate::{Domain, Kind, Result};

/// An edit belongs to a figure within this distance of its bounds: a missed part lies just outside them.
const MARGIN_ELEMENT_LENGTHS: f64 = 0.5;

/// The domain that one edit implies at its position.
#[derive(Debug, Clone, Copy)]
struct Constraint {
    domain: Domain,
    position: Point,
    /// The edit removes a part, which may be because the whole drawing was read in the wrong domain.
    is_removal: bool,
}

impl Constraint {
    /// Returns `None` if the kinds that `edit` names fit several domains, or none.
    fn from_edit(edit: Edit) -> Option<Self> {
        let (named_kinds, named_domain) = match edit {
            Edit::Change { part, kind } => (vec![part.kind, kind], None),
            Edit::Delete { part } | Edit::Flip { part, .. } | Edit::Switch { part, .. } => (vec![part.kind], None),
            Edit::Mark { kind, domain, .. } => (vec![kind], domain),
            Edit::Join { domain, .. } | Edit::Part { domain, .. } => (Vec::new(), domain),
        };
        let is_consistent = |&domain: &Domain| {
            let has_kind = |kind: &Kind| kinds(domain).contains(kind) || get_plain_line_kind(domain) == Some(*kind);
            named_domain.is_none_or(|named| named == domain) && named_kinds.iter().all(has_kind)
        };
        let mut domains = Domain::ALL.into_iter().filter(is_consistent);
        let (Some(domain), None) = (domains.next(), domains.next()) else { return None };
        let is_removal = match edit {
            Edit::Change { kind, .. } => get_plain_line_kind(domain) == Some(kind),
            _ => matches!(edit, Edit::Delete { .. }),
        };
        Some(Self { domain, position: edit.points().0, is_removal })
    }

    fn is_satisfied_by(&self, figure: &Figure) -> bool {
        let margin =
            || MARGIN_ELEMENT_LENGTHS * place::unit(figure.parts.iter().map(|part| &part.symbol)).unwrap_or(0.0);
        let contains_position = |margin: f64| figure.core().inflate(margin, margin).contains(self.position);
        figure.domain == self.domain && figure.is_connected() && contains_position(margin())
    }
}

fn collect_constraints(edits: &[Edit], region: Option<Rect>) -> Vec<Constraint> {
    filter_by_region(edits, region).filter_map(Constraint::from_edit).collect()
}

/// The index of the last constraint, other than a removal, that `figure` satisfies. The later correction wins a conflict.
fn get_priority(figure: &Figure, constraints: &[Constraint]) -> Option<usize> {
    constraints.iter().rposition(|constraint| !constraint.is_removal && constraint.is_satisfied_by(figure))
}

fn can_run(figure: &Figure) -> bool {
    figure::diagram(figure.domain, vec![figure.clone()]).problems.iter().all(|problem| !problem.blocking)
}

/// Replaces each figure that was read in another domain than its corrections imply, before they are applied.
///
/// `read_page` reads the page in one domain. It is called at most once for each, and only for a domain in which
/// some correction has no figure. A removal alone only lets a figure that can run replace figures that cannot.
pub(crate) fn restore_domains(
    figures: &mut Vec<Figure>,
    edits: &[Edit],
    region: Option<Rect>,
    mut read_page: impl FnMut(Domain) -> Result<Vec<Figure>>,
) -> Result<()> {
    let constraints = collect_constraints(edits, region);
    for domain in Domain::ALL {
        let mut unsatisfied: Vec<&Constraint> = constraints.iter().filter(|it| it.domain == domain).collect();
        unsatisfied.retain(|constraint| !figures.iter().any(|figure| constraint.is_satisfied_by(figure)));
        if unsatisfied.is_empty() {
            continue;
        }
        for candidate in read_page(domain)? {
            if !unsatisfied.iter().any(|constraint| constraint.is_satisfied_by(&candidate)) {
                continue;
            }
            // Fragments in the candidate's own domain are a second reading of its ink too.
            let is_fragment =
                |figure: &Figure| figure.domain == domain && candidate.core().contains(figure.core().center());
            let is_replaced = |figure: &Figure| are_rivals(figure, &candidate) || is_fragment(figure);
            let priority = get_priority(&candidate, &constraints);
            let mut replaced = figures.iter().filter(|figure| is_replaced(figure));
            let is_preferred = match priority {
                Some(_) => replaced.all(|figure| get_priority(figure, &constraints) <= priority),
                None => {
                    let is_weaker = |figure: &Figure| get_priority(figure, &constraints).is_none() && !can_run(figure);
                    can_run(&candidate) && replaced.all(is_weaker)
                }
            };
            if is_preferred {
                figures.retain(|figure| !is_replaced(figure));
                figures.push(candidate);
            }
        }
    }
    Ok(())
}

/// Removes each figure whose ink a more recently corrected figure of another domain also covers.
pub(super) fn remove_conflicting_figures(figures: &mut Vec<Figure>, edits: &[Edit], region: Option<Rect>) {
    let constraints = collect_constraints(edits, region);
    let priorities: Vec<_> = figures.iter().map(|figure| get_priority(figure, &constraints)).collect();
    let is_overruled = |index: usize| {
        (0..figures.len())
            .any(|other| priorities[other] > priorities[index] && are_rivals(&figures[index], &figures[other]))
    };
    let mut overruled = (0..figures.len()).map(is_overruled).collect::<Vec<_>>().into_iter();
    figures.retain(|_| overruled.next() == Some(false));
}

#[cfg(test)]
mod tests {
    use kurbo::Vec2;

    use super::*;
    use crate::edit::Place;
    use crate::figure::{Anchor, Part, Role};

    const POSITION: Point = Point::new(50.0, 0.0);

    /// Two parts side by side between the same two nodes, the first at `POSITION`.
    fn create_figure(domain: Domain, node_kind: Kind, element_kinds: [Kind; 2]) -> Figure {
        let nodes = vec![Anchor { kind: node_kind, number: 1 }, Anchor { kind: node_kind, number: 2 }];
        let parts = element_kinds.into_iter().zip([0.0, 100.0]).map(|(kind, y)| {
            let axis = [-50.0, 50.0].map(|x| POSITION + Vec2::new(x, y));
            Part::new(place::symbol_along(kind, axis, 10.0), Role::Element(nodes.clone()))
        });
        Figure::new(domain, parts.collect())
    }

    /// The domains of a drawing that is first read as a spring and a damper on `node_kind`, and can be read as a circuit.
    fn get_domains(node_kind: Kind, edits: &[Edit]) -> Vec<Domain> {
        let mut figures = vec![create_figure(Domain::Vibration, node_kind, [Kind::Spring, Kind::Damper])];
        let read_page = |domain| {
            assert_eq!(domain, Domain::Circuit, "a domain that has its figure must not be read again");
            Ok(vec![create_figure(domain, Kind::Net, [Kind::Resistor, Kind::Capacitor])])
        };
        restore_domains(&mut figures, edits, None, read_page).unwrap();
        figures.iter().map(|figure| figure.domain).collect()
    }

    #[test]
    fn the_latest_correction_decides_the_domain() {
        let [resistor, spring] = [Kind::Resistor, Kind::Spring].map(|kind| Place { kind, at: POSITION });
        let to_damper = Edit::Change { part: spring, kind: Kind::Damper };
        for edit in [
            Edit::Change { part: resistor, kind: Kind::Inductor },
            Edit::Flip { part: resistor, towards: Point::ORIGIN },
            Edit::Mark { kind: Kind::Diode, from: POSITION, to: None, domain: None },
            Edit::Mark { kind: Kind::Ground, from: POSITION, to: None, domain: Some(Domain::Circuit) },
            Edit::Join { from: POSITION, to: POSITION, domain: Some(Domain::Circuit) },
            Edit::Part { at: POSITION, domain: Some(Domain::Circuit) },
        ] {
            assert_eq!(get_domains(Kind::Mass, &[edit]), [Domain::Circuit], "{edit:?}");
            assert_eq!(get_domains(Kind::Mass, &[to_damper, edit]), [Domain::Circuit], "{edit:?}");
            assert_eq!(get_domains(Kind::Mass, &[edit, to_damper]), [Domain::Vibration], "{edit:?}");
        }
    }

    #[test]
    fn a_distant_or_ambiguous_correction_has_no_effect() {
        for edit in [
            Edit::Mark { kind: Kind::Diode, from: Point::new(900.0, 0.0), to: None, domain: None },
            Edit::Mark { kind: Kind::Ground, from: POSITION, to: None, domain: None },
            Edit::Part { at: POSITION, domain: None },
        ] {
            assert_eq!(get_domains(Kind::Junction, &[edit]), [Domain::Vibration], "{edit:?}");
        }
    }

    #[test]
    fn a_deletion_overrules_only_a_figure_that_cannot_run() {
        let deletion = Edit::Delete { part: Place { kind: Kind::Resistor, at: POSITION } };
        assert_eq!(get_domains(Kind::Junction, &[deletion]), [Domain::Circuit]);
        assert_eq!(get_domains(Kind::Mass, &[deletion]), [Domain::Vibration]);
    }
}
