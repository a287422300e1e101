//! Reading a step's proofs back out of its nets.

use super::{Cases, Finding, Forcing, Query};
use crate::engines::classic::grade::chains::ANY_SIZE;
use crate::engines::classic::grade::chains::argument::{Argument, Ground, Inference};
use crate::engines::classic::grade::chains::graph::{CandidateId, Node, unit};
use crate::engines::classic::grade::chains::inner_step::{Fingerprint, InnerChain, InnerStep};
use crate::engines::classic::grade::chains::nets::Cause;
use crate::engines::classic::grade::{Claim, Marks};
use crate::runtime::{Stop, Stopped};

/// The nodes that one node rests on in one net, each after its premises, and itself last.
struct Proof {
    assumption: Node,
    nodes: Vec<(Node, Cause)>,
}

impl Forcing {
    /// The proofs of a step that was found in `marks`, in full.
    pub fn argument(
        &mut self,
        marks: &Marks,
        finding: Finding,
        stop: &Stop,
    ) -> Result<Argument, Stopped> {
        self.prepare(marks);
        self.best.clear(1, ANY_SIZE);
        for assumption in self.assumptions(finding) {
            self.net(Query { marks, logic: finding.logic, stop, detail: true }, assumption)?;
        }
        Ok(self.argument_of(&self.proofs(finding)))
    }

    /// The sizes of the distinct inner steps behind a step, added up.
    pub(super) fn inner_size(&self, finding: Finding) -> usize {
        let mut inner = Vec::new();
        for Proof { assumption, nodes } in self.proofs(finding) {
            let used_steps = &self.slots[assumption.index()].used_steps;
            inner.extend(nodes.into_iter().filter_map(|(_, cause)| match cause {
                Cause::InnerStep(number) => used_steps.get(number).inner,
                _ => None,
            }));
        }
        inner.sort_unstable();
        inner.dedup_by_key(|inner| inner.fingerprint);
        inner.iter().map(|inner| inner.size).sum()
    }

    /// A step as an outer net sees it.
    pub(super) fn inner_step(&self, query: Query, finding: Finding) -> InnerStep {
        let proofs = self.proofs(finding);
        let strong =
            proofs.iter().flat_map(|proof| &proof.nodes).filter_map(|&(_, cause)| match cause {
                Cause::Strong(id) => Some(unit(id)),
                _ => None,
            });
        let own = if let Cases::Each(unit) = finding.cases { Some(unit) } else { None };
        let fingerprint = proofs.iter().fold(Fingerprint::default(), |so_far, proof| {
            so_far.with(proof.nodes.iter().map(|&(node, _)| self.graph.claim(node)))
        });
        InnerStep {
            inner: Some(InnerChain { fingerprint, size: finding.size }),
            argument: query.detail.then(|| self.argument_of(&proofs)),
            ..InnerStep::new(finding.step(), query.marks).relying_on(strong.chain(own))
        }
    }

    fn node(&self, claim: Claim) -> Node {
        Node::new(self.graph.id(claim.candidate), claim.holds)
    }

    fn assumptions(&self, finding: Finding) -> Vec<Node> {
        match finding.cases {
            Cases::Double(start) => [true, false].map(|on| self.node(start.claim(on))).into(),
            Cases::Each(unit) => {
                self.graph.members_of(unit).iter().map(|&id| Node::new(id, true)).collect()
            }
            Cases::Contradiction => vec![self.node(finding.conclusion.opposite())],
        }
    }

    /// One proof of the conclusion for each case; or those of a conflict's on node and off node.
    fn proofs(&self, finding: Finding) -> Vec<Proof> {
        let mut proofs = Vec::new();
        for assumption in self.assumptions(finding) {
            let net = &self.slots[assumption.index()].net;
            let mut causes = vec![None; 2 * self.graph.len()];
            for on in [false, true] {
                for derived in net.derived(on) {
                    causes[Node::new(derived.id, on).index()] = Some(derived.cause);
                }
            }
            match (finding.cases, net.conflict) {
                (Cases::Contradiction, Some(conflict)) => {
                    causes[conflict.node.index()] = Some(conflict.cause);
                    let ends = [true, false].map(|on| Node::new(conflict.node.id(), on));
                    proofs.extend(ends.map(|end| self.proof(assumption, end, causes.clone())));
                }
                _ => proofs.push(self.proof(assumption, self.node(finding.conclusion), causes)),
            }
        }
        proofs
    }

    fn proof(&self, assumption: Node, end: Node, mut causes: Vec<Option<Cause>>) -> Proof {
        let mut proof = Proof { assumption, nodes: Vec::new() };
        self.gather(end, &mut causes, &mut proof);
        proof
    }

    /// Moves `node` and what it rests on from `causes` into `proof`.
    fn gather(&self, node: Node, causes: &mut [Option<Cause>], proof: &mut Proof) {
        if let Some(cause) = causes[node.index()].take() {
            for premise in self.premises(proof.assumption, node, &cause) {
                self.gather(premise, causes, proof);
            }
            proof.nodes.push((node, cause));
        }
    }

    fn premises<'a>(
        &'a self,
        assumption: Node,
        node: Node,
        cause: &'a Cause,
    ) -> impl Iterator<Item = Node> + use<'a> {
        let (ids, on): (&[CandidateId], _) = match cause {
            Cause::Assumed => (&[], false),
            Cause::Weak(id) => (std::slice::from_ref(id), true),
            Cause::Strong(unit) => (self.graph.members(*unit), false),
            Cause::InnerStep(n) => (self.slots[assumption.index()].used_steps.premises(*n), false),
        };
        ids.iter().filter(move |&&id| id != node.id()).map(move |&id| Node::new(id, on))
    }

    fn argument_of(&self, proofs: &[Proof]) -> Argument {
        let inferences = |proof: &Proof| {
            proof
                .nodes
                .iter()
                .map(|&(node, cause)| self.inference(proof.assumption, node, cause))
                .collect()
        };
        Argument(proofs.iter().map(inferences).collect())
    }

    fn inference(&self, assumption: Node, node: Node, cause: Cause) -> Inference {
        let claim = self.graph.claim(node);
        let ground = match cause {
            Cause::Assumed => Ground::Assumed,
            Cause::Weak(on) => {
                let shared = self.graph.candidate(on).shared_unit(claim.candidate);
                Ground::Weak(shared.expect("a weak link lies within a unit"))
            }
            Cause::Strong(id) => Ground::Strong(unit(id)),
            Cause::InnerStep(number) => {
                let detail = self.slots[assumption.index()].used_steps.get(number).detail.clone();
                Ground::Step(detail.expect("the net was made in detail"))
            }
        };
        let premises = self.premises(assumption, node, &cause).map(|node| self.graph.claim(node));
        Inference { claim, premises: premises.collect(), ground }
    }
}
