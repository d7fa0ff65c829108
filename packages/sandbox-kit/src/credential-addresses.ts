/** Where clouds serve credentials: a machine's at the first of each kind, and at the others an ECS task's or an EKS pod's. */
export const CREDENTIAL_ADDRESSES: Record<'ipv4' | 'ipv6', string[]> = {
  ipv4: ['169.254.169.254', '169.254.170.2', '169.254.170.23'],
  ipv6: ['fd00:ec2::254', 'fd00:ec2::23'],
};
