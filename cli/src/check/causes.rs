//! Finds why a trip cannot be made, by trying changes until it can.

use std::collections::HashMap;

use anyhow::Result;
use glam::Vec3;
use surefoot::ProfileOptions;

use super::floors::Ways;
use super::remedies::{self, Change, Dose, Remedy};
use crate::stage::Stage;

/// A trip that cannot be made. Any one of its goals would do.
pub struct Trip {
    pub from: Vec3,
    pub to: Vec<Vec3>,
}

/// Doses to apply together, each as the place of its remedy and its own place in that.
type Treatment = Vec<(usize, usize)>;

/// For each trip, its likely cause in words.
pub fn explain(stage: &mut Stage, profile: &ProfileOptions, trips: &[Trip]) -> Result<Vec<String>> {
    let remedies = remedies::all(stage.scenario, profile);
    let mut clinic = Clinic { stage, profile, remedies: &remedies, trips, results: HashMap::new() };
    (0..trips.len()).map(|trip| clinic.explain(trip)).collect()
}

struct Clinic<'a, 'b> {
    stage: &'a mut Stage<'b>,
    profile: &'a ProfileOptions,
    remedies: &'a [Remedy],
    trips: &'a [Trip],
    /// Which trips each treatment cures. A treatment costs a bake, so each is tried on all trips at once.
    results: HashMap<Treatment, Vec<bool>>,
}

impl<'a> Clinic<'a, '_> {
    fn explain(&mut self, trip: usize) -> Result<String> {
        let everything: Treatment =
            self.remedies.iter().map(|remedy| remedy.doses.len() - 1).enumerate().collect();
        let mut cures = Vec::new();
        for &largest in &everything {
            if self.cures(&[largest], trip)? {
                cures.push(self.lessened(vec![largest], trip)?);
            }
        }
        if cures.is_empty() && self.cures(&everything, trip)? {
            let needed = self.thinned(everything, trip)?;
            cures.push(self.lessened(needed, trip)?);
        }
        let strain = |cure: &Treatment| cure.iter().map(|&dose| self.dose(dose).strain).sum::<f32>();
        cures.sort_by(|a, b| strain(a).total_cmp(&strain(b)));
        let Some((likeliest, others)) = cures.split_first() else {
            return Ok("needs a link or an opening: no ability tried is enough".into());
        };
        let abilities = others
            .iter()
            .flatten()
            .filter(|&&(remedy, _)| self.remedies[remedy].is_an_ability && strain(likeliest) > 0.0);
        let abilities = Vec::from_iter(abilities.map(|&dose| self.dose(dose).need.as_str()));
        Ok(match abilities[..] {
            [] => self.words(likeliest),
            _ => format!("{}. Or give it {}", self.words(likeliest), abilities.join(", or ")),
        })
    }

    /// Leaves out the remedies that the cure can do without, trying first those that are listed last.
    fn thinned(&mut self, mut cure: Treatment, trip: usize) -> Result<Treatment> {
        for index in (0..cure.len()).rev() {
            let dose = cure.remove(index);
            if !self.cures(&cure, trip)? {
                cure.insert(index, dose);
            }
        }
        Ok(cure)
    }

    /// Lowers each dose as far as it goes, by bisection.
    fn lessened(&mut self, mut cure: Treatment, trip: usize) -> Result<Treatment> {
        for index in (0..cure.len()).rev() {
            let (mut least, mut enough) = (0, cure[index].1);
            while least < enough {
                cure[index].1 = least.midpoint(enough);
                if self.cures(&cure, trip)? { enough = cure[index].1 } else { least = cure[index].1 + 1 }
            }
            cure[index].1 = enough;
        }
        Ok(cure)
    }

    fn cures(&mut self, treatment: &[(usize, usize)], trip: usize) -> Result<bool> {
        if !self.results.contains_key(treatment) {
            let cured = self.try_out(treatment)?;
            self.results.insert(treatment.into(), cured);
        }
        Ok(self.results[treatment][trip])
    }

    fn try_out(&mut self, treatment: &[(usize, usize)]) -> Result<Vec<bool>> {
        let mut profile = self.profile.clone();
        let mut undoing = Vec::new();
        for &dose in treatment {
            match &self.dose(dose).change {
                Change::Profile(change) => change(&mut profile),
                Change::Level(edit, undo) => {
                    self.stage.apply(*edit)?;
                    undoing.push(*undo);
                }
            }
        }
        profile.corner_radius = profile.corner_radius.min(profile.width.min(profile.height) / 2.0);
        let ways = Ways::new(self.stage, &profile)?;
        let cured = self.trips.iter().map(|trip| ways.lead_to_any(trip.from, &trip.to)).collect();
        ways.close()?;
        for undo in undoing {
            self.stage.apply(undo)?;
        }
        cured
    }

    fn dose(&self, (remedy, dose): (usize, usize)) -> &'a Dose {
        &self.remedies[remedy].doses[dose]
    }

    fn words(&self, cure: &Treatment) -> String {
        let doses = cure.iter().map(|&dose| self.dose(dose));
        let needs: Vec<_> = doses.clone().map(|dose| dose.need.as_str()).collect();
        let lacks: Vec<_> = doses.filter_map(|dose| dose.lack.as_deref()).collect();
        let lack =
            if lacks.is_empty() { String::new() } else { format!("; this profile {}", lacks.join(" and ")) };
        format!("needs {}{lack}", needs.join(" and "))
    }
}
