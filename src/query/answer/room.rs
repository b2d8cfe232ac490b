//! Shares the room of an answer among its parts.

/// What one part would like to take.
#[derive(Clone, Copy)]
pub struct Claim {
    pub bytes: usize,
    /// Above zero.
    pub weight: f64,
}

impl Claim {
    pub fn equal(bytes: usize) -> Self {
        Self { bytes, weight: 1.0 }
    }
}

/// What each part gets of `total`. Those that ask for less than their share stay whole, and leave the rest to the
/// others.
pub fn allot(claims: &[Claim], mut total: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..claims.len()).collect();
    let greed = |at: usize| claims[at].bytes as f64 / claims[at].weight;
    order.sort_by(|&a, &b| greed(a).total_cmp(&greed(b)));
    let (mut shares, mut weights) = (vec![0; claims.len()], claims.iter().map(|claim| claim.weight).sum::<f64>());
    for at in order {
        let Claim { bytes, weight } = claims[at];
        shares[at] = bytes.min((total as f64 * (weight / weights).min(1.0)).round() as usize);
        (total, weights) = (total - shares[at], weights - weight);
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_largest_are_cut_and_the_weightier_less() {
        assert_eq!(allot(&[10, 500, 30, 900].map(Claim::equal), 640), [10, 300, 30, 300]);
        assert_eq!(allot(&[10, 500].map(Claim::equal), 510), [10, 500]);
        assert_eq!(allot(&[Claim { bytes: 900, weight: 3.0 }, Claim::equal(900)], 400), [300, 100]);
    }
}
